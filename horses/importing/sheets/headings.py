"""What a column holds, going by its heading."""

import re
import unicodedata
from enum import StrEnum


class Role(StrEnum):
    """Each with its usual heading."""

    RACE = "Race"
    TITLE = "Race name"
    SPONSOR = "Sponsor"
    PRIZE = "Prize"
    NUMBER = "Number"
    HORSE = "Horse"
    OWNER = "Owner"
    JOCKEY = "Jockey"
    PRICE = "Price"
    PAID = "Paid"
    SPONSORSHIP = "Sponsorship"
    SPONSOR_PAID = "Sponsor paid"


CSV_PARTS = list(Role)[:10]
WITHOUT_OWNERS = frozenset([Role.RACE, Role.TITLE, Role.NUMBER, Role.HORSE])

_LONGEST_HEADING = 60
_NO = "(?:no|nos|nr|num|number|#)"
_HORSE = "(?:horse|runner|nag)"


def _named(what: str) -> str:
    return f"(?:{what})s?(?:names?)?|nameof(?:{what})"


# Matched with no spaces, punctuation or "the".
_SURE = {
    Role.RACE: f"races?{_NO}?|heat{_NO}?|whichrace",
    Role.TITLE: "races?(?:name|title)s?|(?:name|title)ofrace",
    Role.SPONSOR: _named("(?:race)?sponsor") + "|(?:race)?sponsoredby",
    Role.PRIZE: "(?:race|winners?|owners?|winningowners?|first|1st)?prizes?",
    Role.NUMBER: f"(?:{_HORSE}|saddle|cloth|saddlecloth)?{_NO}|saddlecloth|cloth|lane|stall|trap",
    Role.HORSE: _named(_HORSE),
    Role.OWNER: _named(f"{_HORSE}?(?:owner|buyer|purchaser)|{_HORSE}sponsor")
    + "|(?:owned|bought|purchased)by|soldto",
    Role.JOCKEY: _named("jockey|rider") + "|riddenby",
    Role.PRICE: f"(?:{_HORSE}|sale)?(?:price|cost|fee|amount|amt)(?:due|each|gbp|usd|eur)?|soldfor",
    Role.PAID: "(?:has|is|amount|amt|money|fee)?(?:paid|pd|received)(?:yn|yesno|yet|up|status)?"
    "|payment(?:received|status|made)?|settled",
    Role.SPONSORSHIP: "(?:race)?sponsorship|sponsor(?:s|ship)?(?:price|fee|amount|money)",
    Role.SPONSOR_PAID: "sponsor(?:ship)?(?:has)?(?:paid|pd|received)(?:yn|yet)?",
}
_VAGUE = {
    "(?:your)?(?:full)?names?": (Role.OWNER, Role.HORSE),
    # As an online form puts it.
    f".*(?:name|call).*your{_HORSE}|.*your{_HORSE}.*(?:name|called)": (Role.HORSE,),
    ".*(?:who.*(?:ride|riding|jockey)|yourjockey).*": (Role.JOCKEY,),
    "(?:guest|customer|person|parent|family|supporter|who)s?(?:names?)?": (Role.OWNER,),
    "title": (Role.TITLE, Role.HORSE),
    "donation|money|value|total|pricepaid|bid|winningbid": (Role.PRICE,),
    "status": (Role.PAID,),
}


def _key(heading: str) -> str:
    text = unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]).casefold()
    if len(text) == 1 and unicodedata.category(text) == "Sc":
        return "price"
    # What is in brackets is a unit or a hint, unless it says that the column has something else.
    text = re.sub(r"\((?![^)]*(?:mail|phone|tel|mobile|address|contact))[^)]*\)|\bthe\b", "", text)
    return re.sub(r"[^\w#]|_", "", text)


def surely(heading: str) -> Role | None:
    key = _key(heading)
    return next((part for part, words in _SURE.items() if re.fullmatch(words, key)), None)


def possibly(heading: str) -> tuple[Role, ...]:
    """All that it might hold."""
    if part := surely(heading):
        return (part,)
    key = _key(heading)
    return next((parts for words, parts in _VAGUE.items() if re.fullmatch(words, key)), ())
