"""`horses serve`."""

import os
import sys
from contextlib import closing

import click

from horses.cli.errors import plain_errors
from horses.settings import Settings


def _tell_of_phones(host: str, port: int, public_url: str) -> None:
    from horses import lan

    found = [] if public_url else lan.reaching(host)
    if public_url := f"http://{found[0].number}:{port}" if found else public_url:
        os.environ["HORSES_PUBLIC_URL"] = public_url  # for the workers
        click.echo(f"Phones can join a race night at {public_url}/join")
    elif host == "0.0.0.0":
        click.echo("This machine is on no network, so phones can't reach it yet.")
    if others := found[1:]:
        click.echo("If they can't, start again with another of this machine's addresses:")
        for number, adapter in others:
            click.echo(f"  horses --host {number} --port {port}    ({adapter})")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address, or a name.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--workers", type=click.IntRange(1), default=1, show_default=True, help="Processes.")
@click.option("--no-browser", is_flag=True, help="Don't open a browser.")
@click.option("--lan", "on_lan", is_flag=True, help="Serve the local network, for a race night.")
@click.option("--new-key", is_flag=True, help="Go on with a new secret key, not the old.")
def serve(
    host: str, port: int, workers: int, no_browser: bool, on_lan: bool, new_key: bool
) -> None:
    """Serve the games (the default)."""
    from horses import server
    from horses.play import secret_key, serving
    from horses.play.visitors import forget_visitors

    if host in ("localhost", "127.0.0.1"):
        host = "0.0.0.0" if on_lan else "127.0.0.1"
    with plain_errors():
        settings = Settings.from_environment()
        host = server.find_address(host)
        server.check_port(host, port)
        # Here as well as in each worker, so that a fault is one message and not a traceback.
        services = serving.open_services(settings, is_new_key=new_key)
        with closing(services.database):
            services.database.check()
            if warning := secret_key.warning_about(settings):
                click.echo(f"Warning: {warning}", err=True)
            forget_visitors(services, most=200)  # a second's work
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"
    click.echo(f"Horses is running at {address} (Ctrl+C stops it)")
    _tell_of_phones(host, port, settings.public_url)
    try:
        open_at = address if sys.stdout.isatty() and not no_browser else None
        server.serve(host, port, workers, open_at)
    finally:
        with plain_errors(), closing(services.database):
            services.database.checkpoint()
