"""Checks a file for all that the audit takes for granted, since the forms see to it."""

from horses.engine.night.file.shape import NightFile
from horses.play.night.file.checks.books import check_books
from horses.play.night.file.checks.night import check_night
from horses.play.night.file.checks.races import checked_races


def check_file(file: NightFile) -> None:
    """Raises only BadFile."""
    check_night(file.night)
    check_books(file, checked_races(file.night))
