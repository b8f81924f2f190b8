"""The chips that real money buys at a fundraiser's desk."""

from horses.engine.night.fundraiser.takings import check_amount
from horses.engine.night.rules import MOST_CHIPS_CENTS, NightTerms
from horses.engine.text.money import DOLLAR, money


def chips(cents: int) -> str:
    """`50 chips`. With no sign, so that it can't be taken for money."""
    return f"{money(cents, sign='')} chip{'' if abs(cents) == DOLLAR else 's'}"


def unit(sign: str) -> str:
    """The stake for which a price is given."""
    return f"{sign}1" if sign else chips(DOLLAR)


def chips_for(terms: NightTerms, paid_cents: int) -> int:
    """A sale is of one chip at least, and of no more than the host could give."""
    least_cents, most_cents = -(-DOLLAR // terms.chip_rate), MOST_CHIPS_CENTS // terms.chip_rate
    check_amount(paid_cents, terms.sign, "amount", least_cents, most_cents)
    return paid_cents * terms.chip_rate
