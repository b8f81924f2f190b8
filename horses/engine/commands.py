"""Reads the Exotics command line, as people type, dictate or paste it."""

import difflib
import re
import unicodedata
from dataclasses import dataclass

from horses.engine.betting import Bet
from horses.engine.exotics import NAMES, WAGERS, Wager, check_bet
from horses.engine.money import DOLLAR, read_dollars
from horses.engine.refusal import Refusal
from horses.engine.running import check_field

LONGEST_COMMAND = 200

# How each command is written, and what it does: the page and `help` both show this.
HELP = {
    "exacta 1 2": "bet on first and second, in order",
    "exactabox 1 2": "bet on first and second, any order",
    "trifecta 1 2 3": "bet on the first three, in order",
    "trifectabox 1 2 3": "bet on the first three, any order",
    "exacta 1 2 $30": "any bet, at your own stake",
    "race": "run the race and settle the slip",
    "skip": "jump to the finish",
    "cancel": "refund the whole slip",
    "cancel 2": "refund its second bet",
    "horses 8": "set the size of the field",
    "borrow 100": "take a loan, free of interest",
    "repay 50": "pay some of it back, or “all”",
    "result": "show the last finish",
    "balance": "show your purse and debt",
    "history": "show your last races",
    "odds": "show each bet's prize and chance",
    "new game": "start again with a fresh purse",
    "help": "show this list",
    "exit": "refund the slip and leave",
}


@dataclass(frozen=True, slots=True)
class Command:
    """`verb` is `bet` or a first word of HELP. `number` is a position, a field's size or cents."""

    verb: str
    number: int | None = None
    bet: Bet | None = None


_VERBS = sorted({usage.split()[0] for usage in HELP} - WAGERS.keys())
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_SYNONYMS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)},
    "quit": "exit",
    "results": "result",
    "boxed": "box",
    "ex": "exacta",
    "tri": "trifecta",
    "exactabox": "exacta box",
    "trifectabox": "trifecta box",
    "first": "1st",
    "second": "2nd",
    "third": "3rd",
}
_ORDINALS = ["1st", "2nd", "3rd"]
_JOINING = re.compile(
    r"an?|and|beats?|before|bet|by|followed|from|horses?|nos?|numbers?|on|over|please|straight"
    r"|the|then|to|with|w|x"
)
_WORD = re.compile(r"\b(?:1st|2nd|3rd)\b|[^\W\d_]+|\d+")
_MINUS = r"(?:(?<!\S)[-−])"  # after anything but a space, a dash only separates
_STAKE = re.compile(
    rf"""
    (?: \b (?: for | at ) \s* )?
    (   {_MINUS}? \$ \s* [-−+.]? \d \w* (?: [.,] \d+ )* (?: \s* dollars? )?
      | {_MINUS}? \d+ (?: [.,] \d+ )*
        (?: \$ (?! \S*\d ) | \s+ \$ (?! \s* [-−+.]? \d ) | \s* (?: dollars? | bucks? ) \b )
    )
    """,
    re.VERBOSE,
)


def parse(typed: str, horses: int) -> Command:
    """What a line means in a field of this size. Raises only Refusal."""
    if len(typed) > LONGEST_COMMAND:
        raise Refusal(f"A command has {LONGEST_COMMAND} characters at most.")
    text = unicodedata.normalize("NFKC", typed).casefold().strip()
    words = _words(text)
    match words:
        case [] if text == "?":
            return Command("help")
        case []:
            raise Refusal("Type a command, such as “exacta 1 2”, “race” or “help”.")
        case ["repay", "all"]:
            return Command("repay")
        case ["new", "game"]:
            return Command("new")
        case ["borrow" | "repay" as verb, *_]:
            return Command(verb, _loan_cents(text.partition(verb)[2]))
        case ["horses" | "cancel", *_] if re.search(rf"{_MINUS}\d", text):
            pass
        case ["horses", size] | [size, "horses"] if size.isdecimal():
            check_field(int(size))
            return Command("horses", int(size))
        case ["cancel"] | ["cancel", "all" | "slip"]:
            return Command("cancel")
        case ["cancel", position] | ["cancel", "bet" | "no", position] if position.isdecimal():
            return Command("cancel", int(position))
        case [verb] if verb in _VERBS and verb != "horses":
            return Command(verb)
        case [first, *_] if first not in _VERBS and WAGERS.keys() & words:
            return Command("bet", bet=_bet(text, horses))
    raise _misuse(words)


def _words(text: str) -> list[str]:
    return " ".join(_SYNONYMS.get(word, word) for word in _WORD.findall(text)).split()


def _misuse(words: list[str]) -> Refusal:
    usages = [f"“{usage}”" for usage in HELP if usage.split()[0] in words]
    if usages:
        return Refusal(f"Write that as {' or '.join(usages)}.")
    for word in words:
        for likely in difflib.get_close_matches(word, [*WAGERS, *_VERBS, "quit"], n=1):
            return Refusal(f"“{word}” is not a command here. Did you mean “{likely}”?")
    return Refusal(f"“{words[0]}” is not a command. Type “help” for the list.")


def _loan_cents(text: str) -> int:
    cents = read_dollars(text.lstrip(": ").rstrip(".!"))
    if cents < DOLLAR:
        raise Refusal("The amount is $1 or more.")
    return cents


def _bet(text: str, horses: int) -> Bet:
    stakes = [read_dollars(stake) for stake in _STAKE.findall(text)]
    if len(stakes) > 1:
        raise Refusal("A bet has one stake.")
    rest = _STAKE.sub(" ", text)
    if "$" in rest:
        raise Refusal("Write the stake in whole dollars, such as $30.")
    words = [word for word in _words(rest) if not _JOINING.fullmatch(word)]
    kinds = [word for word in words if word in WAGERS]
    if len(kinds) != 1:
        raise Refusal("Place one bet at a time, such as “exacta 1 2 $30”.")
    wager = WAGERS[kinds[0] + "box" * ("box" in words)]
    picks = _picks([word for word in words if word not in (kinds[0], "box")], wager, horses)
    bet = Bet(wager.kind, picks, stakes[0] if stakes else wager.cost_cents)
    check_bet(bet, horses)
    return bet


def _picks(words: list[str], wager: Wager, horses: int) -> tuple[int, ...]:
    numerals = _numerals(words)
    if len(numerals) < wager.places and any(len(numeral) > 1 for numeral in numerals):
        if horses > 9:
            raise Refusal(f"{wager.takes}. In a field of ten or more, separate the numbers.")
        numerals = list("".join(numerals))
    if len(numerals) > wager.places:
        last = words[-1]
        hint = last.isdecimal() and int(last) > 0 and len(words) > 1
        raise Refusal(f"{wager.takes}; write a stake as ${last}." if hint else f"{wager.takes}.")
    return tuple(map(int, numerals))


def _numerals(words: list[str]) -> list[str]:
    """The horses that these words pick, by number or by name."""
    ordinals = [word for word in words if word in _ORDINALS]
    if ordinals != _ORDINALS[: len(ordinals)]:
        raise Refusal("Give the horses in finishing order: first, second, third.")
    numbers = {name.casefold(): str(number) for number, name in enumerate(NAMES, 1)}
    numerals: list[str] = []
    previous = ""
    for word in (word for word in words if word not in _ORDINALS):
        if not (word.isdecimal() or word in numbers):
            raise Refusal(f"“{word}” is not a horse. Pick by number, such as “exacta 1 2”.")
        # "2 Moonflower", as pasted from the card, is one pick.
        if numbers.get(word) != previous and numbers.get(previous) != word:
            numerals.append(numbers.get(word, word))
        previous = word
    return numerals
