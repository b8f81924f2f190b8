"""Settles which sheet has the card, and which of its columns has each part of it."""

from collections.abc import Sequence, Set

from horses.engine.refusal import Refusal
from horses.importing.sheets.cells import quoted
from horses.importing.sheets.headings import Role, possibly, surely
from horses.importing.sheets.interview import Interview
from horses.importing.sheets.table import EXTENT, Table

_HOLDS = {
    Role.RACE: "the races",
    Role.TITLE: "the races' names",
    Role.SPONSOR: "the races' sponsors",
    Role.PRIZE: "the prizes",
    Role.NUMBER: "the horses' numbers",
    Role.HORSE: "the horses' names",
    Role.OWNER: "the owners",
    Role.JOCKEY: "the jockeys",
    Role.PRICE: "the horses' prices",
    Role.PAID: "whether each horse is paid for",
    Role.SPONSORSHIP: "the sponsorships' prices",
    Role.SPONSOR_PAID: "whether each sponsor has paid",
}
_EXAMPLES = 2


def choose_table(tables: Sequence[Table], interview: Interview) -> Table:
    for name in tables[0].passed_over:
        interview.note(f"Sheet {quoted(name)}", f"Too large to read: {EXTENT}.")
    if len(tables) == 1:
        return tables[0]
    return interview.insist("Which sheet has the card?", {each.name: each for each in tables})


def choose_columns(table: Table, wanted: Set[Role], interview: Interview) -> dict[Role, int]:
    """Each part's place among a row's cells."""
    places = range(len(table.columns))
    filled = [n for n in places if any(row.cells and row.cells[n] for row in table.rows)]
    chosen: dict[Role, int] = {}
    for part in Role:
        sure = [n for n in places if surely(table.columns[n].heading) == part]
        rivals = [n for n in sure if n in filled] or sure[:1]
        if len(rivals) > 1:
            options = {_described(table, n): n for n in rivals}
            chosen[part] = interview.insist(f"Which column has {_HOLDS[part]}?", options)
        elif rivals:
            chosen[part] = rivals[0]
    for n in filled:
        heading = table.columns[n].heading
        parts = possibly(heading) if heading else (Role.HORSE, Role.OWNER)
        free = [part for part in parts if part in wanted and chosen.get(part) not in filled]
        if free == [Role.HORSE] and Role.OWNER not in wanted:
            chosen[Role.HORSE] = n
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
    if not chosen.keys() & {Role.HORSE, Role.OWNER}:
        raise Refusal("No column has the horses. Put the heading Horse above their names.")
    return chosen


def _described(table: Table, place: int) -> str:
    cells = dict.fromkeys(row.cells[place] for row in table.rows if row.cells and row.cells[place])
    return f"{table.columns[place]} ({', '.join(map(quoted, list(cells)[:_EXAMPLES]))}…)"
