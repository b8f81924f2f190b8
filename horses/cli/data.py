"""The commands that look after the data: `backup` and `restore`."""

from contextlib import closing
from pathlib import Path

import click

from horses.cli.errors import plain_errors
from horses.settings import Settings, writing_privately


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save everything as one file, even while Horses is serving.

    It has the secret key and the seeds of races still to be run, so keep it private.
    """
    from horses.play.backups import archive, shelf
    from horses.play.services import Services
    from horses.store.database import Database

    if file.exists() and file.stat().st_size and archive.note_of(file) is None:
        raise click.ClickException(f"{file} is not a backup, so it won't be written over.")
    with plain_errors():
        settings = Settings.from_environment()
        with closing(Database(settings.find_database())) as database:
            try:
                with writing_privately(file) as into:
                    shelf.back_up(Services(settings, database), into)
            except OSError as error:
                raise click.ClickException(f"{file} can't be written: {error.strerror}.") from None
    click.echo(f"Everything is saved in {file}. Keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--force", "is_forced", is_flag=True, help="Even if its books don't balance.")
def restore(file: Path, is_forced: bool) -> None:
    """Go back to a backup. Stop Horses first. What it replaces is kept."""
    from horses.play.backups import restoring

    with plain_errors():
        click.echo(restoring.restore(Settings.from_environment(), file, is_forced=is_forced))
