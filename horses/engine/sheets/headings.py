"""What a column holds, going by its heading."""

import re
import unicodedata
from enum import StrEnum


class Part(StrEnum):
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


CSV_PARTS = list(Part)[:10]
PARTY_PARTS = frozenset([Part.RACE, Part.TITLE, Part.NUMBER, Part.HORSE])

_LONGEST_HEADING = 60
_NO = "(?:no|nos|nr|num|number|#)"
_HORSE = "(?:horse|runner|nag)"


def _named(what: str) -> str:
    return f"(?:{what})s?(?:names?)?|nameof(?:{what})"


# Matched with no spaces, punctuation or "the".
_SURE = {
    Part.RACE: f"races?{_NO}?|heat{_NO}?|whichrace",
    Part.TITLE: "races?(?:name|title)s?|(?:name|title)ofrace",
    Part.SPONSOR: _named("(?:race)?sponsor") + "|(?:race)?sponsoredby",
    Part.PRIZE: "(?:race|winners?|owners?|winningowners?|first|1st)?prizes?",
    Part.NUMBER: f"(?:{_HORSE}|saddle|cloth|saddlecloth)?{_NO}|saddlecloth|cloth|lane|stall|trap",
    Part.HORSE: _named(_HORSE),
    Part.OWNER: _named(f"{_HORSE}?(?:owner|buyer|purchaser)|{_HORSE}sponsor")
    + "|(?:owned|bought|purchased)by|soldto",
    Part.JOCKEY: _named("jockey|rider") + "|riddenby",
    Part.PRICE: f"(?:{_HORSE}|sale)?(?:price|cost|fee|amount|amt)(?:due|each|gbp|usd|eur)?|soldfor",
    Part.PAID: "(?:has|is|amount|amt|money|fee)?(?:paid|pd|received)(?:yn|yesno|yet|up|status)?"
    "|payment(?:received|status|made)?|settled",
    Part.SPONSORSHIP: "(?:race)?sponsorship|sponsor(?:s|ship)?(?:price|fee|amount|money)",
    Part.SPONSOR_PAID: "sponsor(?:ship)?(?:has)?(?:paid|pd|received)(?:yn|yet)?",
}
_VAGUE = {
    "(?:your)?(?:full)?names?": (Part.OWNER, Part.HORSE),
    # As an online form puts it.
    f".*(?:name|call).*your{_HORSE}|.*your{_HORSE}.*(?:name|called)": (Part.HORSE,),
    ".*(?:who.*(?:ride|riding|jockey)|yourjockey).*": (Part.JOCKEY,),
    "(?:guest|customer|person|parent|family|supporter|who)s?(?:names?)?": (Part.OWNER,),
    "title": (Part.TITLE, Part.HORSE),
    "donation|money|value|total|pricepaid|bid|winningbid": (Part.PRICE,),
    "status": (Part.PAID,),
}


def _key(heading: str) -> str:
    text = unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]).casefold()
    if len(text) == 1 and unicodedata.category(text) == "Sc":
        return "price"
    # What is in brackets is a unit or a hint, unless it says that the column has something else.
    text = re.sub(r"\((?![^)]*(?:mail|phone|tel|mobile|address|contact))[^)]*\)|\bthe\b", "", text)
    return re.sub(r"[^\w#]|_", "", text)


def surely(heading: str) -> Part | None:
    key = _key(heading)
    return next((part for part, words in _SURE.items() if re.fullmatch(words, key)), None)


def possibly(heading: str) -> tuple[Part, ...]:
    """All that it might hold."""
    if part := surely(heading):
        return (part,)
    key = _key(heading)
    return next((parts for words, parts in _VAGUE.items() if re.fullmatch(words, key)), ())
