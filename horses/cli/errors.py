"""Faults that a person can mend are one line, with no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from horses.engine.refusal import Refusal
from horses.settings import SettingError


@contextmanager
def plain_errors() -> Iterator[None]:
    from horses.store.database import DatabaseUnusable

    try:
        yield
    except (SettingError, DatabaseUnusable, Refusal) as error:
        raise click.ClickException(str(error)) from None
