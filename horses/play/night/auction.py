"""Selling a race's horses to the highest bidders, just before it opens."""

from horses.play.night.meeting import Meeting


def line_up(meeting: Meeting) -> None:
    """Settle the field of the next race, if it is an auction race. A second call does nothing."""
