"""`horses icon`."""

import os

import click


@click.command()
@click.option("--remove", is_flag=True, help="Take it away again.")
def icon(remove: bool) -> None:
    """Add an icon that starts Horses and opens the browser."""
    from horses.desktop import shortcuts
    from horses.web.common.assets import ROOT

    place = shortcuts.place()
    try:
        if remove:
            click.echo(f"Removed {place}" if shortcuts.remove() else f"There is no icon at {place}")
            return
        shortcuts.add(ROOT / "static/art/icon.svg")
    except OSError as error:
        raise click.ClickException(f"The icon at {place} can't be changed: {error}") from None
    click.echo(f"Horses is now among your applications. Its icon is {place}")
    if names := [name for name in sorted(os.environ) if name.startswith("HORSES_")]:
        click.echo(f"The icon won't see what this terminal has set: {', '.join(names)}.", err=True)
