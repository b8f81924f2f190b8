"""The Exotics command line, and the card that writes commands for those who would rather tap."""

from collections.abc import Callable

from flask import Blueprint
from werkzeug import Response

from horses.engine.exotics import WAGERS
from horses.engine.games import EXOTICS
from horses.engine.money import money, read_count, read_dollars
from horses.engine.refusal import Refusal
from horses.play import exotics
from horses.web import forms, lobby, solo
from horses.web.context import course, player

blueprint = Blueprint("exotics", __name__, url_prefix="/exotics")


def _obey(line: Callable[[], str], anchor: str) -> Response:
    def act() -> Response | None:
        command = exotics.obey(course(), player(), forms.token(), line(), forms.off())
        return lobby.farewell(EXOTICS) if command.verb == "exit" else None

    return solo.answer(EXOTICS, act, anchor)


def _tapped_bet() -> str:
    wager = WAGERS.get(forms.field("kind"))
    if wager is None:
        raise Refusal("Choose a bet.", "kind")
    picks = [forms.field(place) for place in ("first", "second", "third")[: wager.places]]
    if not all(pick.isdecimal() for pick in picks):
        raise Refusal(f"{wager.takes}: tap one for each place.", "picks")
    stake = forms.field("stake").strip()
    return " ".join([wager.kind, *picks, money(read_dollars(stake)) if stake else ""])


@blueprint.post("/commands")
def run_command() -> Response:
    return _obey(lambda: forms.field("command"), "log")


@blueprint.post("/bets")
def tap_bet() -> Response:
    return _obey(_tapped_bet, "slip")


@blueprint.post("/cancel")
def cancel_ticket() -> Response:
    def act() -> None:
        number = read_count(forms.field("ticket"), "ticket")
        exotics.cancel_ticket(course(), player(), forms.token(), number)

    return solo.answer(EXOTICS, act, "slip")
