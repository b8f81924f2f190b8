"""Which guest a name on the card, or in a sweepstake, belongs to."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from horses.engine.text.names import likeness


class Roll(NamedTuple):
    """The ids of the guests who are `present`, and of those to be found `by_name`, by likeness."""

    present: Container[int]
    by_name: Mapping[str, int]

    def link(
        self, named: Sequence[tuple[str, int | None]], namesakes: Container[int]
    ) -> list[int | None]:
        """Each name's guest: the one that it has, or else the one who has that very name.

        A name doesn't link by itself once it is known to be two people's: if it is already linked
        to another guest, or if its guest is one of the `namesakes`, whose link was undone.
        """
        kept = [(likeness(name), key if key in self.present else None) for name, key in named]
        shared = {name for name, key in kept if key and key != self.by_name.get(name)}

        def by_itself(name: str) -> int | None:
            key = self.by_name.get(name)
            return None if name in shared or key in namesakes else key

        return [key or by_itself(name) for name, key in kept]
