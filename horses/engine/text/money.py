"""Whole cents and exact shares, to and from the way that people write them."""

import re
import unicodedata
from fractions import Fraction

from horses.engine.refusal import Refusal

DOLLAR = 100
_LONGEST_AMOUNT = 30
_LONGEST_PADDED = 200
_PLAIN_FORMS = str.maketrans(
    "\N{FULLWIDTH DOLLAR SIGN}\N{FULLWIDTH COMMA}\N{FULLWIDTH FULL STOP}−–’", "$,.--'"
)
# The words that may follow an amount of play money.
UNITS = "dollars?|bucks?|pounds?|quid|euros?|chips?"
CENTS = "pence|cents?|p|c|¢"
_IN_CENTS = re.compile(rf"(\d+) ?(?:{CENTS})")
_AMOUNT = re.compile(
    rf"""
    (?P<sign> [-+]? \s* [$£€]? \s* [-+]? )
    (?P<whole> \d{{1,3}} (?: [,'\s] \d{{3}} )+ | \d+ | (?=\.\d) )
    (?: \. (?P<point> \d* ) | , (?P<comma> \d{{2}} ) )?
    \s* (?: [$£€] | {UNITS} )?
    """,
    re.VERBOSE,
)
_SUM = re.compile(
    r"""
    (?P<whole> [1-9]\d{0,2} (?P<group> [,.'\s] ) \d{3} (?: (?P=group) \d{3} )* | \d* )
    (?: (?P<point> [.,] ) (?P<cents> \d{0,2} ) -? )?
    """,
    re.VERBOSE,
)
_CURRENCY_WORDS = re.compile(r"pounds?|quid|dollars?|bucks?|euros?|gbp|usd|eur|(?:au?|ca?|nz|us)\$")


def money(cents: int, *, sign: str = "$", exact: bool = False) -> str:
    """`$1,250` or `$87.50`; `exact` keeps the cents of a round amount too."""
    dollars, rest = divmod(abs(cents), DOLLAR)
    figure = f"{dollars:,}.{rest:02}" if rest or exact else f"{dollars:,}"
    return f"{'−' if cents < 0 else ''}{sign}{figure}"


def percent(share: Fraction, places: int = 1) -> str:
    """`83.3%` or `50%`: halves round up, and trailing zeros go."""
    whole, part = divmod((share * 100 * 10**places + Fraction(1, 2)) // 1, 10**places)
    return f"{whole:,}.{part:0{places}}".rstrip("0").rstrip(".") + "%"


def read_count(typed: str, field: str) -> int:
    """A typed whole number of anything but money. The caller judges its range."""
    text = typed.strip() if len(typed) <= _LONGEST_PADDED else ""
    if len(text) > 18 or not re.fullmatch(r"\d+|\d{1,3}(?:[,'\s]\d{3})+", text):
        raise Refusal("Type a whole number, 0 or more.", field)
    return int(re.sub(r"\D", "", text))


def read_dollars(typed: str, field: str = "stake", *, sign: str = "$") -> int:
    """The cents in a typed whole number of dollars. The caller judges its range."""
    if len(typed) > _LONGEST_PADDED or len(typed.strip()) > _LONGEST_AMOUNT:
        raise Refusal(f"That amount is too long: {_LONGEST_AMOUNT} characters at most.", field)
    text = typed.translate(_PLAIN_FORMS).strip()
    whole = "whole dollars" if sign == "$" else "whole numbers"
    if not text:
        raise Refusal(f"Type an amount in {whole}, such as 10.", field)
    match = _AMOUNT.fullmatch(text.lower().replace(sign.lower() or "$", "$"))
    if not match and _IN_CENTS.fullmatch(text.lower()):
        raise Refusal(f"Use {whole}, with no cents.", field)
    if not match:
        raise Refusal(f"“{text}” is not an amount. Use {whole}, such as 10.", field)
    decimals = match["point"] or match["comma"] or ""
    if len(decimals) == 3:
        raise Refusal(f"“{text}” could mean two things. Use {whole}, with no point.", field)
    if int(decimals or 0):
        raise Refusal(f"Use {whole}, {'with no cents' if sign == '$' else 'such as 10'}.", field)
    dollars = int(re.sub(r"\D", "", match["whole"]) or 0)
    return dollars * DOLLAR * (-1 if "-" in match["sign"] else 1)


def read_cents(typed: str, field: str, *, sign: str = "$") -> int:
    """A sum of real money, such as `£7.50`, `5,00 €` or `50p`. The caller judges its range."""
    if len(typed) > _LONGEST_PADDED or len(typed.strip()) > _LONGEST_AMOUNT:
        raise Refusal(f"That amount is too long: {_LONGEST_AMOUNT} characters at most.", field)
    shown = typed.translate(_PLAIN_FORMS).strip()
    if small := _IN_CENTS.fullmatch(shown.lower()):
        return int(small[1])
    text = _CURRENCY_WORDS.sub("", shown.lower()).replace(sign.lower(), "")
    text = "".join(c for c in text if unicodedata.category(c) != "Sc").strip()
    match = _SUM.fullmatch(text.lstrip("-+ "))
    if not (match and (match["whole"] or match["cents"])) or (
        match["group"] and match["group"] == match["point"]
    ):
        what = f"“{shown}” is not an amount. Type one" if shown else "Type an amount,"
        raise Refusal(f"{what} such as 5 or 7.50.", field)
    if re.fullmatch(r"\d+\.\d{3}", match[0]):
        raise Refusal(f"“{shown}” could mean two things. Type it such as 1250 or 1.25.", field)
    whole = int(re.sub(r"\D", "", match["whole"]) or 0)
    cents = whole * DOLLAR + int((match["cents"] or "").ljust(2, "0"))
    return -cents if text.startswith("-") else cents


def check_stake(stake_cents: int, limit_cents: int, *, sign: str = "$") -> None:
    """Refuse anything but whole dollars from one up to the limit."""
    if not DOLLAR <= stake_cents <= limit_cents:
        raise Refusal(f"The stake is {sign}1 to {money(limit_cents, sign=sign)}.", "stake")
    if stake_cents % DOLLAR:
        raise Refusal("Use whole dollars, with no cents.", "stake")
