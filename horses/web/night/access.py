"""Who may open which of a night's pages."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import abort

from horses.play.night import guest
from horses.play.night.door import Client, find_night
from horses.play.night.fundraiser.desk import serve
from horses.play.night.host import write_as_host
from horses.play.night.reader import Account, NightReader, read_night
from horses.play.night.transaction import NightTransaction, NotAllowed, check_desk
from horses.store.night.nights import Night
from horses.web.common import forms
from horses.web.common.context import address, known_player, player, services


def client() -> Client:
    return Client(known_player() or "", address())


def night_with(code: str, key: str = "") -> Night:
    return find_night(services(), client(), code, key)


@contextmanager
def hosting(code: str) -> Iterator[NightReader]:
    """A read of the night, for its host alone."""
    holder = known_player()
    with read_night(services(), code) as reader:
        if not reader.is_host(holder):
            raise NotAllowed
        yield reader


@contextmanager
def at_the_desk(code: str) -> Iterator[NightReader]:
    """A read of the night, for its host or a helper at its desk."""
    holder = known_player()
    with read_night(services(), code) as reader:
        check_desk(reader.connection, code, holder)
        yield reader


@contextmanager
def as_host(code: str) -> Iterator[NightTransaction]:
    """An action of the host's, on the race that the form names."""
    with write_as_host(services(), code, player(), forms.token(), forms.field("commitment")) as tx:
        yield tx


@contextmanager
def as_desk(code: str) -> Iterator[NightTransaction]:
    """An action of a helper's or a host's, at the desk."""
    with serve(services(), code, player(), forms.token()) as tx:
        yield tx


def own_account(reader: NightReader, holder: str | None) -> Account:
    """This browser's, unless the host has removed its guest."""
    account = reader.account_of_player(holder) if holder else None
    if account is None:
        raise NotAllowed
    if account.guest.is_removed:
        abort(403, guest.REMOVED)
    return account
