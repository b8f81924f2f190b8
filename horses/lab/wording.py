"""The lab's figures, as they are written."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from horses.engine.text.money import money, percent
from horses.lab.results import Estimate

Number = Fraction | int


def chance(share: Number, places: int = 2) -> str:
    """Never rounded to none or to all."""
    finest = Fraction(1, 100 * 10**places)
    if 0 < share < finest:
        return f"under {percent(finest, places)}"
    if 1 - finest < share < 1:
        return f"over {percent(1 - finest, places)}"
    return percent(Fraction(share), places)


def purse(cents: Number) -> str:
    return money(round(cents))


def races(count: Number) -> str:
    return f"{float(count):,.2f}".removesuffix(".00")


class Written(NamedTuple):
    """An estimate. `exact` is empty if that isn't known."""

    value: str
    low: str
    high: str
    exact: str

    @classmethod
    def of(cls, estimate: Estimate, write: Callable[[Number], str]) -> "Written":
        value, low, high, exact = estimate
        return cls(write(value), write(low), write(high), "" if exact is None else write(exact))

    @classmethod
    def of_share(cls, estimate: Estimate) -> "Written":
        exact = "" if estimate.exact is None else chance(estimate.exact, 3)
        return cls.of(estimate, lambda share: percent(Fraction(share), 2))._replace(exact=exact)

    def in_full(self) -> str:
        exact = f"; exact value {self.exact}" if self.exact else ""
        return f"{self.value} (95% interval {self.low} to {self.high}{exact})"
