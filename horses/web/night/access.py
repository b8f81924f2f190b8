"""Who may open which of a night's pages."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import abort, request

from horses.play.night import guest
from horses.play.night.attendance import Account, Attendance, attend
from horses.play.night.desk import serve
from horses.play.night.door import Caller, knock
from horses.play.night.host import preside
from horses.play.night.meeting import Meeting, NotAllowed
from horses.store.nights import Night
from horses.web import forms
from horses.web.context import address, course, known_player, player


def caller() -> Caller:
    return Caller(known_player() or "", address())


def night_with(code: str, key: str = "") -> Night:
    return knock(course(), caller(), code, key)


@contextmanager
def hosting(code: str) -> Iterator[Attendance]:
    """A read of the night, for its host alone."""
    holder = known_player()
    with attend(course(), code) as attendance:
        attendance.check_host(holder)
        yield attendance


@contextmanager
def at_the_desk(code: str) -> Iterator[Attendance]:
    """A read of the night, for its host or a helper at its desk."""
    holder = known_player()
    with attend(course(), code) as attendance:
        attendance.check_desk(holder)
        yield attendance


@contextmanager
def presiding(code: str) -> Iterator[Meeting]:
    """An action of the host's, on the race that the form names."""
    told = request.form.get("told")
    with preside(course(), code, player(), forms.token(), forms.field("commitment")) as meeting:
        meeting.told = told
        yield meeting


@contextmanager
def serving(code: str) -> Iterator[Meeting]:
    """An action of a helper's or a host's, at the desk."""
    told = request.form.get("told")
    with serve(course(), code, player(), forms.token()) as meeting:
        meeting.told = told
        yield meeting


def own_account(attendance: Attendance, holder: str | None) -> Account:
    """This browser's, unless the host has removed its guest."""
    account = attendance.account_of_player(holder) if holder else None
    if account is None:
        raise NotAllowed
    if account.guest.is_removed:
        abort(403, guest.REMOVED)
    return account
