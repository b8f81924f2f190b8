"""The host's changes to the shape of a card. Most give the card for `save_card` to store."""

from collections.abc import Sequence

from msgspec.structs import replace

from horses.engine.night.card import Card, CardRace, Horse
from horses.engine.night.tv.field import Runner
from horses.engine.refusal import Refusal
from horses.play.idempotency import Conflict
from horses.play.night.card.saving import card_of, save_card
from horses.play.night.transaction import NightTransaction
from horses.play.night.tv.dealing import follow_runners


def race_on(card: Card, race_id: int) -> CardRace:
    race = next((race for race in card.races if race.id == race_id), None)
    if race is None:
        raise Conflict("That race has been taken off the card.")
    return race


def add_race(card: Card, horses: int) -> Card:
    return replace(card, races=(*card.races, CardRace((Horse(""),) * horses)))


def add_tv_race(card: Card, title: str, runners: Sequence[Runner]) -> Card:
    return replace(card, races=(*card.races, CardRace((), title, runners=tuple(runners))))


def as_listed(race: CardRace) -> list[str]:
    """What pasting its runners again would replace."""
    title = f"“{race.title}”, with " if race.title else ""
    runners = (f"{r}{r.jockey and f' ({r.jockey})'}{' NR' * r.is_scratched}" for r in race.runners)
    return [title + ", ".join(runners)]


def relist(tx: NightTransaction, race_id: int, title: str, runners: Sequence[Runner]) -> None:
    card = card_of(tx)
    race = race_on(card, race_id)
    if not race.is_on_tv:
        raise Conflict("That race isn't on TV, so its horses are changed on the card.")
    number, listed = card.races.index(race) + 1, replace(race, title=title, runners=tuple(runners))
    if listed != race and number > tx.race.number:
        tx.confirm(as_listed(race), preface="Somebody else has just changed this race.")
        follow_runners(tx, number, runners)
    save_card(tx, card.with_race(listed))


def move_race(card: Card, race_id: int, places: int) -> Card:
    races = list(card.races)
    index = races.index(race_on(card, race_id))
    if not 0 <= index + places < len(races):
        raise Conflict(f"That race is already the {'first' if places < 0 else 'last'}.")
    races.insert(index + places, races.pop(index))
    return replace(card, races=tuple(races))


def remove_race(card: Card, race_id: int) -> Card:
    race = race_on(card, race_id)
    if race.is_paid or any(horse.is_paid for horse in race.horses):
        raise Refusal(
            "Money has been paid for this race. Untick each Paid first, "
            "which takes it out of the takings.",
            f"race-{race_id}",
        )
    return replace(card, races=tuple(each for each in card.races if each.id != race_id))


def add_horse(card: Card, race_id: int) -> Card:
    race = race_on(card, race_id)
    return card.with_race(replace(race, horses=(*race.horses, Horse(""))))


def remove_horse(card: Card, race_id: int, horse_id: int) -> Card:
    race = race_on(card, race_id)
    horse = next((horse for horse in race.horses if horse.id == horse_id), None)
    if horse is None:
        raise Conflict("That horse has been taken out of the race.")
    if horse.owner or horse.is_paid:
        raise Refusal(
            f"This horse is sold{f' to {horse.owner}' if horse.owner else ''}. "
            "To remove it, first clear its owner, its price and Paid.",
            f"horse-{horse_id}-owner",
        )
    return card.with_race(replace(race, horses=tuple(h for h in race.horses if h.id != horse_id)))


def check_payment(sold: CardRace | Horse, field: str) -> None:
    """A price is owed or paid, so it needs somebody's name."""
    payer, role = (sold.owner, "owner") if isinstance(sold, Horse) else (sold.sponsor, "sponsor")
    if sold.is_paid and not sold.price_cents:
        raise Refusal("Type the price that was paid, or untick Paid.", f"{field}-price")
    if sold.price_cents and not payer:
        words = (
            "paid, or clear the price and Paid" if sold.is_paid else "owes this price, or clear it"
        )
        raise Refusal(f"Name the {role} who {words}.", f"{field}-{role}")
