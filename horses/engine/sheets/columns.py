"""Settles which sheet has the card, and which of its columns has each part of it."""

from collections.abc import Sequence, Set

from horses.engine.refusal import Refusal
from horses.engine.sheets.cells import quoted
from horses.engine.sheets.headings import Part, possibly, surely
from horses.engine.sheets.interview import Interview
from horses.engine.sheets.table import Table

_HOLDS = {
    Part.RACE: "the races",
    Part.TITLE: "the races' names",
    Part.SPONSOR: "the races' sponsors",
    Part.PRIZE: "the prizes",
    Part.NUMBER: "the horses' numbers",
    Part.HORSE: "the horses' names",
    Part.OWNER: "the owners",
    Part.JOCKEY: "the jockeys",
    Part.PRICE: "the horses' prices",
    Part.PAID: "whether each horse is paid for",
    Part.SPONSORSHIP: "the sponsorships' prices",
    Part.SPONSOR_PAID: "whether each sponsor has paid",
}
_EXAMPLES = 2


def choose_table(tables: Sequence[Table], interview: Interview) -> Table:
    if len(tables) == 1:
        return tables[0]
    return interview.insist("Which sheet has the card?", {each.name: each for each in tables})


def choose_columns(table: Table, wanted: Set[Part], interview: Interview) -> dict[Part, int]:
    """Each part's place among a row's cells."""
    places = range(len(table.columns))
    filled = [n for n in places if any(row.cells and row.cells[n] for row in table.rows)]
    chosen: dict[Part, int] = {}
    for part in Part:
        sure = [n for n in places if surely(table.columns[n].heading) == part]
        rivals = [n for n in sure if n in filled] or sure[:1]
        if len(rivals) > 1:
            options = {_described(table, n): n for n in rivals}
            chosen[part] = interview.insist(f"Which column has {_HOLDS[part]}?", options)
        elif rivals:
            chosen[part] = rivals[0]
    for n in filled:
        heading = table.columns[n].heading
        parts = possibly(heading) if heading else (Part.HORSE, Part.OWNER)
        free = [part for part in parts if part in wanted and chosen.get(part) not in filled]
        if free == [Part.HORSE] and Part.OWNER not in wanted:
            chosen[Part.HORSE] = n
        elif free and not surely(heading):
            meanings = {_HOLDS[part].capitalize(): part for part in free} | {"Leave it out": None}
            if meant := interview.insist(f"{_described(table, n)}: what does it hold?", meanings):
                chosen[meant] = n
    for column in table.ignored:
        why = (
            "A party doesn't use it." if possibly(column.heading) else "A card has no such heading."
        )
        interview.note(str(column), f"{why} Nothing in it is kept.")
    for n in filled:
        if n not in chosen.values():
            interview.note(str(table.columns[n]), "Not used. Nothing in it is kept.")
    if not chosen.keys() & {Part.HORSE, Part.OWNER}:
        raise Refusal("No column has the horses. Put the heading Horse above their names.")
    return chosen


def _described(table: Table, place: int) -> str:
    cells = dict.fromkeys(row.cells[place] for row in table.rows if row.cells and row.cells[place])
    return f"{table.columns[place]} ({', '.join(map(quoted, list(cells)[:_EXAMPLES]))}…)"
