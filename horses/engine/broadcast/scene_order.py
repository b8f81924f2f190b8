"""Which scene each race gets. It follows from the race's place in its series, and from no seed."""

from horses.engine.broadcast.scene import Light, Scene, Surface

_LIGHTS: dict[Light, str] = {"day": "by day", "dusk": "at dusk", "floodlit": "under floodlights"}
# A surface, and whether it has hurdles.
_TRACKS: dict[tuple[Surface, bool], str] = {
    ("grass", False): "On the turf",
    ("grass", True): "Over hurdles",
    ("dirt", False): "On the dirt",
}


def _scene(light: int, track: int) -> Scene:
    return Scene(list(_LIGHTS)[light], *list(_TRACKS)[track % len(_TRACKS)])


# Every scene, in an order that changes both the light and the track at each step.
_ROUND = [
    _scene(light, lap + light) for lap in range(len(_TRACKS)) for light in range(len(_LIGHTS))
]


def scene_after(scene: Scene) -> Scene:
    """For a game that has no last race."""
    return _ROUND[(_ROUND.index(scene) + 1) % len(_ROUND)]


def scene_on_card(number: int, races: int) -> Scene:
    """The light fades from the first race to the last, while the tracks take turns."""
    light = (number - 1) * len(_LIGHTS) // max(races - 1, 1)
    return _scene(min(light, len(_LIGHTS) - 1), number - 1)


def tell_scene(scene: Scene) -> str:
    """`Over hurdles, under floodlights`."""
    return f"{_TRACKS[scene.surface, scene.has_hurdles]}, {_LIGHTS[scene.light]}"
