"""`horses verify`."""

import sys
from typing import BinaryIO

import click

from horses.engine import receipt
from horses.engine.money import money


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Check a race's receipt, offline. FILE may be - for standard input.

    Exits 0 if the receipt holds, 1 if it doesn't, and 2 if FILE isn't a receipt.
    """
    try:
        read = receipt.read(file.read(receipt.LARGEST_RECEIPT_BYTES + 1))
    except receipt.NotAReceipt as error:
        click.echo(f"This is not a receipt: {error}.", err=True)
        sys.exit(2)
    difference, settlement = receipt.judge(read)
    if settlement is None:
        click.echo(f"The receipt does NOT hold. First difference: {difference}")
        sys.exit(1)
    totals = settlement.summary
    sums = f"{money(totals.staked_cents)} staked pays {money(totals.paid_cents)}"
    refunds = f" and refunds {money(totals.refunded_cents)}" if totals.refunded_cents else ""
    if isinstance(read, receipt.EnteredReceipt):
        click.echo(f"The receipt holds: on its result, {sums}{refunds}.")
        click.echo(receipt.ENTERED)
    else:
        paying = f", and {sums}{refunds}" if read.rules.most_tickets else ""
        click.echo(f"The receipt holds: its seeds give this result{paying}.")
        before = "bet" if read.rules.most_tickets else "deal"
        click.echo(f"Its commitment should be the one shown before the {before}: {read.commitment}")
    if not read.rules.most_tickets:
        return
    if read.seal:
        click.echo(f"Its seal should be the one shown from the off: {read.seal}")
    else:
        click.echo("It has no seal, so nothing shows that these are the bets that were placed.")
