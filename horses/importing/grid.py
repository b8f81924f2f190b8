"""A sheet as its preview shows it: columns that have roles, over rows that may be left out."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from itertools import count

from horses.importing.cells import quoted
from horses.importing.headings import Role
from horses.importing.sheet import MOST_COLUMNS


@dataclass(slots=True, eq=False)
class Column:
    """A column with no `role` is left out. The host is asked about those that it may have."""

    place: int
    heading: str = ""
    role: Role | None = None
    maybe: tuple[Role, ...] = ()
    key: str = ""
    is_chosen: bool = False

    @property
    def is_made(self) -> bool:
        """By the layout, and not by the sheet's writer."""
        return self.place >= MOST_COLUMNS

    def __str__(self) -> str:
        if self.is_made:
            return self.heading
        high, low = divmod(self.place, 26)
        letter = (chr(ord("A") + high - 1) if high else "") + chr(ord("A") + low)
        return f"Column {letter}" + (f", {quoted(self.heading)}" if self.heading else "")


@dataclass(slots=True, eq=False)
class Row:
    """`at` is its number, and `cells` has the filled ones by their columns' places.

    `skipped` is why it starts left out, which is asked about if it `is_doubtful`. It `is_banner`
    if it names the race of the rows below. `merged` has the places of cells that are one with the
    cell above. The rest is filled in by `corrections` and `contents`.
    """

    at: str
    cells: dict[int, str]
    skipped: str = ""
    is_doubtful: bool = False
    is_banner: bool = False
    merged: Container[int] = ()
    tick: str = ""
    fields: dict[int, str] = field(default_factory=dict)
    is_used: bool = True
    to_check: set[Role] = field(default_factory=set)
    said: defaultdict[Role, str] = field(default_factory=lambda: defaultdict(str))
    # What the host typed, or marked as text, is taken just as it is.
    exact: set[Role] = field(default_factory=set)

    def __getitem__(self, column: Column | None) -> str:
        return self.cells.get(column.place, "") if column else ""

    def __setitem__(self, column: Column, text: str) -> None:
        self.cells[column.place] = text.strip()
        if not text.strip():
            del self.cells[column.place]

    @property
    def texts(self) -> list[str]:
        return [self.cells[place] for place in sorted(self.cells)]


@dataclass(slots=True)
class Grid:
    columns: list[Column]
    rows: list[Row]
    is_headed: bool = False
    _made: Iterator[int] = field(default_factory=count)

    @property
    def used(self) -> list[Row]:
        """With the blank ones."""
        return [row for row in self.rows if row.is_used]

    @property
    def body(self) -> list[Row]:
        return [row for row in self.rows if row.cells and not (row.skipped or row.is_banner)]

    def of(self, *roles: Role) -> Column | None:
        return next((c for role in roles for c in self.columns if c.role is role), None)

    def under(self, column: Column | None) -> list[str]:
        return [row[column] for row in self.body if row[column]]

    def is_mostly(self, column: Column, test: Callable[[str], object]) -> bool:
        cells = self.under(column)
        return sum(bool(test(cell)) for cell in cells) > len(cells) / 2

    def add(self, heading: str, role: Role | None = None, *, in_front: bool = False) -> Column:
        column = Column(MOST_COLUMNS + next(self._made), heading, role)
        self.columns.insert(0 if in_front else len(self.columns), column)
        return column

    def ensure(self, role: Role, *, in_front: bool = False) -> Column:
        return self.of(role) or self.add(role, role, in_front=in_front)
