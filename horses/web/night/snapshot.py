"""A night at one moment, and the polled parts of its pages."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import ParamSpec

from jinja2 import Environment
from markupsafe import Markup

from horses.play.night.board import Moment, Stage
from horses.play.night.overview import Overview
from horses.store.guests import Guest
from horses.web.night.evening import Evening
from horses.web.night.shown import NightView
from horses.web.night.sweep_shown import Hand
from horses.web.polls import Partial

P = ParamSpec("P")

# Phones fetch their own pages over this long for each guest, so a full room doesn't come at once.
SPREAD_MS_EACH = 12
# Betting that closes at a time of day can count down for hours.
_URGENT_FROM_S = 3600
# In a larger room phones poll half as often, so that the server has no more polls to answer.
CROWD = 1000


def poll_ms(view: str, moment: Moment, guests: int) -> int:
    if (view, moment.stage) == ("phone", Stage.RUNNING):  # it is polling the race as well
        return 5000
    if moment.stage == Stage.ENDED:  # the host can still rename or remove a guest
        return 5000 if view == "phone" else 2000
    if view != "phone":
        return 500 if moment.stage == Stage.CLOSED else 1000
    left_s = moment.seconds_left
    is_urgent = moment.stage == Stage.CLOSED or (
        moment.stage == Stage.BETTING and left_s is not None and left_s <= _URGENT_FROM_S
    )
    return (1000 if is_urgent else 2000) * (2 if guests > CROWD else 1)


class Snapshot:
    """A night at one moment, and the parts of its pages that have been rendered from that."""

    def __init__(self, moment: Moment, overview: Overview, jinja: Environment) -> None:
        self.moment = moment
        self.overview = overview
        self.night = NightView.of(moment, overview)
        self.pulses: dict[str, Partial] = {}
        self._jinja = jinja
        self._parts: dict[Hashable, Markup] = {}

    @cached_property
    def evening(self) -> Evening:
        return Evening.of(self.moment, self.overview, self.night)

    def hands_of(self, guest: Guest) -> list[Hand]:
        """Their part in the race's sweepstake, under each name that is linked to them."""
        sweep, shown = self.overview.sweep, self.night.sweep
        if not (sweep and shown):
            return []
        holders = sweep.rules.linked(self.overview.roll_for(guest)).holders_of(guest.id)
        return [shown.hands[holder] for holder in holders]

    def render(self, template: str, **more: object) -> Markup:
        return Markup(self._jinja.get_template(template).render(night=self.night, **more))

    def shared(
        self, key: Hashable, make: Callable[P, Markup], *args: P.args, **kwargs: P.kwargs
    ) -> Markup:
        """A part of a page that is the same for everyone who asks with this key."""
        if key not in self._parts:
            self._parts[key] = make(*args, **kwargs)
        return self._parts[key]

    def pulse(self, view: str) -> Partial:
        """The polled part of the `phone`, `screen` or `host` view."""
        if view not in self.pulses:
            html = self.render(
                f"night/_{view}_pulse.html",
                view=view,
                evening=self.evening,
                edition=self.moment.edition(view),
                poll_ms=poll_ms(view, self.moment, self.night.guests),
                spread_ms=self.night.guests * SPREAD_MS_EACH if view == "phone" else 0,
            )
            self.pulses[view] = Partial(html)
        return self.pulses[view]

    def for_page(self, view: str) -> dict[str, object]:
        """What night/base.html needs."""
        edition, pulse = self.moment.edition(view), self.pulse(view).html
        return {"night": self.night, "evening": self.evening, "pulse": pulse, "edition": edition}
