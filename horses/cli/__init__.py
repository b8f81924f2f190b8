"""The `horses` command."""

import sys
from contextlib import closing

import click

from horses import bench as benchmark
from horses.cli.data import backup, restore
from horses.cli.errors import plain_errors
from horses.cli.icon import icon
from horses.cli.serve import serve
from horses.cli.verify import verify
from horses.engine.solo import cut
from horses.engine.text.lettering import tidy
from horses.settings import Settings

# The server and the database are imported where they are used, so `verify` starts at once.


def _whereabouts(settings: Settings) -> str:
    return "at HORSES_DATABASE_URL" if settings.database_url else f"in {settings.data_dir}"


@click.group(
    invoke_without_command=True,
    params=list(serve.params),
    commands=[serve, verify, backup, restore, icon],
)
@click.version_option(package_name="horses")
@click.pass_context
def main(context: click.Context, /, **flags: object) -> None:
    """Play-money horse racing. With no command, serves the games."""
    # Flags count on either side of `serve`.
    context.default_map = {"serve": flags}
    if context.invoked_subcommand is None:
        context.invoke(serve, **flags)


@main.command()
def audit() -> None:
    """Check the books. Exits 0 if they balance, and 1 if they don't."""
    from horses.play.audit import audit as check_books
    from horses.play.services import Services
    from horses.store.database import Database

    with plain_errors():
        settings = Settings.from_environment()
        with closing(Database(settings.find_database())) as database:
            found = check_books(Services(settings, database))
    if not (found.faults or found.purses or found.races or found.takings):
        click.echo(f"There are no books to check: the database {_whereabouts(settings)} is empty.")
        return
    for fault in found.faults:
        click.echo(fault)
    verdict = "do NOT balance" if found.faults else "balance"
    click.echo(
        f"The books {verdict}. Purses: {found.purses:,}; ledger entries: {found.entries:,}; "
        f"races: {found.races:,}; entries in the takings: {found.takings:,}."
    )
    sys.exit(1 if found.faults else 0)


_url_option = click.option("--url", help="The server's address, for the start of a link.")


def _site(settings: Settings, url: str | None) -> str:
    from horses.installation import preferences, serving_at

    usual = f"http://127.0.0.1:{preferences(settings).icon_port}"
    site = (url or settings.public_url or serving_at(settings) or usual).rstrip("/")
    return site if "://" in site else f"http://{site}"


@main.command()
@_url_option
@click.option("--new", "is_new", is_flag=True, help="Withdraw the link, and make a new one.")
def manage(url: str | None, is_new: bool) -> None:
    """Print the private link to the page that lets phones in, and keeps backups.

    Whoever opens it can run every night and take all the data, so keep it to yourself.
    """
    from horses import installation

    with plain_errors():
        settings = Settings.from_environment()
        if is_new:
            installation.withdraw_manage_link(settings)
        click.echo(installation.manage_link(settings, _site(settings, url)))
    if is_new:
        click.echo("The old link is withdrawn, with every browser that used it.", err=True)


@main.command()
@_url_option
def nights(url: str | None) -> None:
    """List the race nights with their host links, for a lost cookie.

    Whoever opens a link can run that night, so keep them private.
    """
    from horses.play.night.listing import every_night
    from horses.play.services import Services
    from horses.store.database import Database

    with plain_errors():
        settings = Settings.from_environment()
        with closing(Database(settings.find_database())) as database:
            listed = every_night(Services(settings, database))
    if not listed:
        click.echo(f"There are no nights in the database {_whereabouts(settings)}.")
    site = _site(settings, url)
    for night, state in listed:
        # Anyone may title a night, so nothing in it may steer the terminal or start a line.
        title = " ".join(tidy(night.terms.title).split())
        facts = filter(None, [night.code, night.terms.date, state, title])
        lines = f"{'  '.join(facts)}\n  {site}/nights/{night.code}/host/{night.host_key}"
        encoding = sys.stdout.encoding
        click.echo(lines.encode(encoding, "replace").decode(encoding))
    if listed and not (url or settings.public_url):
        click.echo("If the server is at another address, give it with --url.", err=True)


@main.command()
@click.option("--rounds", type=click.IntRange(2, 100_000), default=1000, show_default=True)
@click.option("--odds", type=click.Choice(list(cut.OFFERS)), default=1, show_default=True)
def bench(rounds: int, odds: int) -> None:
    """Time a round of the Cut with the linked list and with the array."""
    click.echo(benchmark.report(benchmark.measure(rounds, odds)))
