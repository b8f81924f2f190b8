"""Reads a table's rows: which of them are horses, and what each says."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from horses.engine.night.fundraiser.takings import check_amount
from horses.engine.refusal import Refusal
from horses.engine.text import names
from horses.engine.text.money import money, read_cents
from horses.importing.sheets import cells
from horses.importing.sheets.cells import quoted
from horses.importing.sheets.headings import CSV_PARTS, Role
from horses.importing.sheets.interview import Interview, rows_named
from horses.importing.sheets.table import Table

OF_A_RACE = (Role.TITLE, Role.SPONSOR, Role.PRIZE)
OF_A_SPONSOR = (Role.SPONSORSHIP, Role.SPONSOR_PAID)
_NAMES = (Role.HORSE, Role.OWNER, Role.JOCKEY)


@dataclass(slots=True, eq=False)
class SheetEntry:
    """A row that is a horse, or that only says something about a race.

    `block` counts the blank rows above it. It `is_banner` if it heads the rows below.
    """

    at: str
    said: defaultdict[Role, str] = field(default_factory=lambda: defaultdict(str))
    block: int = 0
    is_horse: bool = False
    is_banner: bool = False
    number: int | None = None
    price_cents: int = 0
    is_paid: bool = False


def read_entries(
    table: Table, columns: Mapping[Role, int], interview: Interview
) -> list[SheetEntry]:
    entries, block = [], 0
    # In card.csv, an owner called "TBC" is what the host typed on the card.
    is_verbatim = [column.heading for column in table.columns] == CSV_PARTS
    for row in table.rows:
        entry = SheetEntry(row.at, block=block, is_banner=bool(row.banner))
        if row.skipped:
            interview.note_row(row.at, row.skipped)
        elif row.banner:
            entry.said[Role.RACE] = row.banner
            entries.append(entry)
        elif not row.cells:
            block += 1
        else:
            entry.said.update({part: row.cells[place] for part, place in columns.items()})
            entry.number = cells.number_in(entry.said[Role.NUMBER])
            if _is_total(entry):
                interview.note_row(row.at, "A total.")
                continue
            entry.is_horse = entry.number is not None or any(entry.said[p] for p in _NAMES)
            for part in () if is_verbatim else (*_NAMES, *OF_A_RACE):
                if cells.is_placeholder(entry.said[part]):
                    interview.note_row(row.at, f"{quoted(entry.said[part])} is read as a blank.")
                    entry.said[part] = ""
            entries.append(entry)
    _find_unsold(entries)
    full = (each.block for each in entries if sum(map(bool, each.said.values())) > 2)
    last_block = max(full, default=block)
    return [entry for entry in entries if _is_kept(entry, last_block, interview)]


def _is_total(entry: SheetEntry) -> bool:
    said = entry.said
    if cells.is_total(said[Role.RACE]) or cells.is_total(said[Role.NUMBER]):
        return True
    others = [said[part] for part in _NAMES if not cells.is_total(said[part])]
    is_named = any(text and not text.isdecimal() for text in others)
    return entry.number is None and not is_named and any(map(cells.is_total, said.values()))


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
    if len(filled) != 1 or entry.number is not None or entry.block <= last_block:
        return True
    options = {"Leave it out": False, "It is a horse": True}
    is_kept = interview.choose(f"Row {entry.at} has only {quoted(filled[0])}.", options)
    if not is_kept:
        interview.note_row(entry.at, "Not a horse.")
    return is_kept


def read_name(text: str, part: Role, rows: Sequence[str], interview: Interview) -> str:
    longest = names.LONGEST_PHRASE if part == Role.PRIZE else names.LONGEST_NAME
    clean = partial(names.clean_if_any, field="", longest=longest)
    with suppress(Refusal):
        return clean(text)
    return interview.have_typed(
        f"{rows_named(rows)}: the {part.lower()} {quoted(text)} is longer than {longest} "
        "characters. What should it be?",
        text[:longest].strip(),
        clean,
    )


def read_horses(horses: Sequence[SheetEntry], sign: str, interview: Interview) -> None:
    """Cleans their names, and fills in their prices and payments."""
    for part in _NAMES:
        for text, alike in _by_text(horses, part).items():
            name = read_name(text, part, [each.at for each in alike], interview)
            for horse in alike:
                horse.said[part] = name
    for text, alike in _by_text(horses, Role.PRICE).items():
        cents = _read_price(text, alike, sign, interview)
        for horse in alike:
            horse.price_cents = cents
    _read_payments(horses, sign, interview)
    for horse in horses:
        is_sold = horse.said[Role.HORSE] or horse.said[Role.OWNER] or horse.is_paid
        if horse.price_cents and not is_sold:
            interview.note_row(horse.at, "The price is left out, as the horse is unsold.")
            horse.price_cents = 0


def read_sponsorship(
    price: str, paid: str, at: str, sign: str, interview: Interview
) -> tuple[int, bool]:
    """Its price, and whether that is paid. They are read just as a horse's are."""
    sale = SheetEntry(f"{at} (the sponsorship)")
    sale.said.update({Role.PRICE: price, Role.PAID: paid})
    sale.price_cents = _read_price(price, [sale], sign, interview)
    _read_payments([sale], sign, interview)
    return sale.price_cents, sale.is_paid


def _by_text(horses: Sequence[SheetEntry], part: Role) -> dict[str, list[SheetEntry]]:
    found = defaultdict(list)
    for horse in horses:
        found[horse.said[part]].append(horse)
    return found


def _price(text: str, sign: str) -> int:
    if re.fullmatch(r"\W*|free|nil|n/a", text, re.I) and "?" not in text:
        return 0
    cents = read_cents(text, "", sign=sign)
    check_amount(cents, sign, "", least_cents=0)
    return cents


def _read_price(text: str, horses: Sequence[SheetEntry], sign: str, interview: Interview) -> int:
    with suppress(Refusal):
        return _price(text, sign)
    return interview.have_typed(
        f"{rows_named(each.at for each in horses)}: the price {quoted(text)} can't be read for "
        "certain. Type it, such as 7.50, or leave it blank for no price.",
        "",
        partial(_price, sign=sign),
    )


def _read_payments(horses: Sequence[SheetEntry], sign: str, interview: Interview) -> None:
    # Beside ticks, a cross may well mean no.
    has_ticks = any(cells.TICK.match(horse.said[Role.PAID]) for horse in horses)
    doubts = defaultdict(list)
    for horse in horses:
        text = horse.said[Role.PAID]
        is_paid = None if has_ticks and text.lower() == "x" else cells.paid_in(text)
        doubt = "a date" if cells.is_date(text) else quoted(text)
        if is_paid is None:
            with suppress(Refusal):
                cents = _price(text, sign) if re.search(r"\d", text) else None
                if cents is not None and not horse.said[Role.PRICE]:
                    horse.price_cents = cents
                if cents in (0, horse.price_cents):
                    is_paid = bool(cents)
                elif cents:
                    doubt += f", and the price is {money(horse.price_cents, sign=sign)}"
        if is_paid is None:
            doubts[doubt].append(horse)
        horse.is_paid = bool(is_paid)
    for doubt, alike in doubts.items():
        question = f"{rows_named(each.at for each in alike)}: Paid has {doubt}. Which is it?"
        is_paid = interview.choose(question, {"Not paid": False, "Paid": True})
        for horse in alike:
            horse.is_paid = is_paid
