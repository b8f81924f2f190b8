"""Reads a card's rows: which of them are horses, and what each says."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from horses.engine.night.fundraiser.takings import check_amount
from horses.engine.refusal import Refusal
from horses.engine.text.money import money, read_cents
from horses.importing import cells
from horses.importing.cells import quoted
from horses.importing.contents import clean_names, read_cells
from horses.importing.grid import Grid, Row
from horses.importing.headings import CARD_COLUMNS, OF_A_RACE, OF_A_SPONSOR, Role
from horses.importing.interview import Interview, rows_named
from horses.importing.people import is_a_sentence

_OF_SUMS = re.compile("amount|amt|money|total|deposit|far|date|[£$€]", re.I)
_NAMES = (Role.HORSE, Role.OWNER, Role.JOCKEY)


@dataclass(slots=True, eq=False)
class SheetEntry(Row):
    """A row that is a horse, or only says something of a race. `block` counts the blanks above."""

    block: int = 0
    is_horse: bool = False
    number: int | None = None
    price_cents: int = 0
    is_paid: bool = False


def read_entries(grid: Grid, interview: Interview) -> list[SheetEntry]:
    entries, block = [], 0
    # In card.csv, an owner called "TBC" is what the host typed on the card.
    is_verbatim = {column.heading for column in grid.columns}.issuperset(CARD_COLUMNS[:10])
    for row in grid.used:
        block += not row.cells
        said = row.said.copy()
        entry = SheetEntry(row.at, row.cells, is_banner=row.is_banner, said=said, block=block)
        entry.to_check = row.to_check
        entry.number = cells.number_in(said[Role.NUMBER])
        entry.is_horse = entry.number is not None or any(said[role] for role in _NAMES)
        for role in () if is_verbatim else (*_NAMES, *OF_A_RACE):
            if role not in row.exact and cells.is_placeholder(said[role]):
                interview.note_row(row.at, f"{quoted(said.pop(role))} is read as a blank.")
        entries += [entry] if row.cells else []
    _find_unsold(entries)
    full = (each.block for each in entries if sum(map(bool, each.said.values())) > 2)
    last_block = max(full, default=block)
    return [entry for entry in entries if _is_kept(entry, last_block, interview)]


def _find_unsold(entries: Sequence[SheetEntry]) -> None:
    """Where horses have no numbers, an unsold one may show only its race or the usual price."""
    horses = [entry for entry in entries if entry.is_horse]
    if any(horse.number is not None for horse in horses):
        return
    prices = {horse.said[Role.PRICE] for horse in horses} - {""}
    races = {horse.said[Role.RACE] for horse in horses}
    each_has_race = "" not in races
    for entry in entries:
        race = entry.said[Role.RACE]
        has_race = race in races or cells.race_in(race).number is not None
        if entry.said[Role.PRICE] in prices or (each_has_race and has_race):
            entry.is_horse = not entry.is_banner


def _is_kept(entry: SheetEntry, last_block: int, interview: Interview) -> bool:
    filled = [text for text in entry.said.values() if text]
    if not entry.is_horse:
        if not (
            is_kept := any(entry.said[part] for part in (Role.RACE, *OF_A_RACE, *OF_A_SPONSOR))
        ):
            interview.note_row(entry.at, "No horse in it.")
        return is_kept
    # A remark under the table looks like a horse of which only one thing is known.
    is_apart = entry.block > last_block or (
        is_a_sentence(text := "".join(filled)) and text.count(" ") > 3
    )
    if len(filled) != 1 or entry.number is not None or not is_apart:
        return True
    options = {"Leave it out": False, "It is a horse": True}
    is_kept = interview.choose(f"Row {entry.at} has only {quoted(filled[0])}.", options)
    if not is_kept:
        interview.note_row(entry.at, "Not a horse.")
    return is_kept


def read_horses(horses: Sequence[SheetEntry], grid: Grid, sign: str, interview: Interview) -> None:
    """Cleans their names, and fills in their prices and payments."""
    for role in _NAMES:
        clean_names(horses, role, interview)
    paid = grid.of(Role.PAID)
    are_sums = bool(paid and _OF_SUMS.search(paid.heading))
    read_sales(horses, Role.PRICE, Role.PAID, sign, interview, are_sums)
    for horse in horses:
        is_sold = horse.said[Role.HORSE] or horse.said[Role.OWNER] or horse.is_paid
        if horse.price_cents and not is_sold:
            interview.note_row(horse.at, "The price is left out, as the horse is unsold.")
            horse.price_cents = 0


def _price(text: str, sign: str) -> int:
    if re.fullmatch(r"\W*|free|nil|n/a", text, re.I) and "?" not in text:
        return 0
    cents = read_cents(text, "", sign=sign)
    check_amount(cents, sign, "", least_cents=0)
    return cents


def read_sales(
    sales: Sequence[SheetEntry],
    price: Role,
    paid: Role,
    sign: str,
    interview: Interview,
    are_sums: bool = False,
) -> None:
    """Of horses or of a sponsorship. Where the payments `are_sums`, a 1 doesn't mean yes."""
    prices = read_cells(sales, price, partial(_price, sign=sign), interview)
    said = {sale.said[paid] for sale in sales}
    # A 1 means yes only among noughts. Beside ticks, a cross may well mean no.
    unclear = (
        "1" * (are_sums or not said <= {"", "0", "1"}),
        "x" * any(map(cells.TICK.match, said)),
    )
    doubts = defaultdict(list)
    for sale in sales:
        text, sale.price_cents = sale.said[paid], prices[sale]
        is_paid = None if text and text.lower() in unclear else cells.paid_in(text)
        doubt = "a date" if cells.is_date(text) else quoted(text)
        if is_paid is None and re.search(r"\d", text):
            with suppress(Refusal):
                cents = _price(text, sign)
                sale.price_cents = sale.price_cents if sale.said[price] else cents
                is_paid = bool(cents) if cents in (0, sale.price_cents) else None
                doubt += f", and the price is {money(sale.price_cents, sign=sign)}"
        if is_paid is None:
            doubts[doubt].append(sale)
        sale.is_paid = bool(is_paid)
    for doubt, alike in doubts.items():
        question = f"{rows_named(each.at for each in alike)}: {paid} has {doubt}. Which is it?"
        is_paid = interview.choose(question, {"Not paid": False, "Paid": True})
        for sale in alike:
            sale.is_paid = is_paid
