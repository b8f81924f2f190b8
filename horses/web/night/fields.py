"""Fields that several of a night's forms have."""

from horses.engine.night.fundraiser.takings import check_amount
from horses.engine.text.money import money, read_cents, read_count
from horses.play.night.door import terms_of
from horses.web.common import forms
from horses.web.common.context import services


def read_table() -> int | None:
    typed = forms.field("table").strip()
    return read_count(typed, "table") if typed else None


def read_amount(code: str, field: str = "amount") -> int:
    return read_cents(forms.field(field), field, sign=terms_of(services(), code).sign)


def price_text(cents: int) -> str:
    return money(cents, sign="") if cents else ""


def read_price(typed: str, field: str, sign: str) -> int:
    """Nothing, if it is blank."""
    cents = read_cents(typed, field, sign=sign) if typed.strip() else 0
    check_amount(cents, sign, field, least_cents=0)
    return cents
