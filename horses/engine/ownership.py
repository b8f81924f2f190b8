"""Which of a card's horses a guest may cheer as their own."""

from horses.engine.names import likeness
from horses.engine.racecard import Card, Entrant, Horse


def owned_by(card: Card, guest_id: int, name: str) -> list[Entrant]:
    """A horse that no guest claimed goes by its owner's name.

    Anybody can join under a name, so this is no reason to show what was paid.
    """

    def is_theirs(horse: Horse) -> bool:
        if horse.guest_id is None:
            return likeness(horse.owner) == likeness(name)
        return horse.guest_id == guest_id

    return [
        Entrant(race_number, race, number, horse)
        for race_number, race in enumerate(card.races, 1)
        for number, horse in enumerate(race.horses, 1)
        if horse.owner and is_theirs(horse)
    ]
