"""One line on a running race. It reads only where the horses are and have been."""

from collections.abc import Sequence

from horses.engine.running import PHOTO_MARGIN, Running

_NECK = 0.012
_CLEAR = 0.03
_BUNCHED = 0.06


def _won_by(margin: float) -> str:
    if margin < PHOTO_MARGIN:
        return "a nose"
    return "a neck" if margin < _CLEAR else "half a length"


def call(running: Running, names: Sequence[str], elapsed_ms: int) -> str:
    stage = running.stage_at(elapsed_ms)
    if stage < 0.1:
        return "And they're off!"
    order = running.order_at(elapsed_ms)
    first, second, last = (names[order[place] - 1] for place in (0, 1, -1))
    if stage >= 1:
        photo = "Photo finish! " if running.margin < PHOTO_MARGIN else ""
        return f"{photo}{first} wins by {_won_by(running.margin)} from {second}."

    led_before = running.order_at(max(0, elapsed_ms - running.duration_ms // 10))[0]
    if stage > 0.3 and led_before != order[0]:
        return f"{first} takes the lead from {names[led_before - 1]}!"

    distances = sorted(running.distances_at(elapsed_ms), reverse=True)
    lead, spread = distances[0] - distances[1], distances[0] - distances[-1]
    if stage < 0.5:
        return f"{first} shows in front, with {last} at the back."
    if stage < 0.64:
        return f"Halfway, and it's {first} from {second}."
    if stage < 0.82:
        if spread < _BUNCHED:
            return f"The field bunches up behind {first}."
        return f"{first} leads, and {last} has work to do."
    if lead < _NECK:
        return f"Neck and neck for the post: {first} and {second}!"
    return f"It's {first} for the post, with {second} chasing!"
