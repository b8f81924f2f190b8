"""Reads the Exotics command line, as people type, dictate or paste it."""

import difflib
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from horses.engine.betting import Bet
from horses.engine.broadcast.running import LARGEST_FIELD, SMALLEST_FIELD, check_field
from horses.engine.refusal import Refusal
from horses.engine.solo.exotics import WAGERS
from horses.engine.solo.exotics_bets import (
    is_bet_word,
    is_pick,
    plain,
    read_bet,
    split_stakes,
    words_of,
)
from horses.engine.text.money import DOLLAR, read_cents, read_dollars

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
    "cancel exacta 1 2": "refund that bet",
    "horses 8": "set the size of the field",
    "borrow 100": "take a loan, free of interest",
    "repay 50": "pay some of it back, or “all”",
    "result": "show the last finish",
    "balance": "show your purse and debt",
    "history": "show your last races",
    "odds": "show each bet's prize and chance",
    "new game": "start again; it asks before winnings go",
    "help": "show this list",
    "exit": "refund the slip and leave",
}


@dataclass(frozen=True, slots=True)
class Command:
    """`verb` is `bet` or a first word of HELP. `number` is a position, a field's size or cents.

    A `cancel` may have the bet to look for, and then its `number` is the stake, if one was typed.
    That of a `new` is the purse that the player says they are giving up.
    """

    verb: str
    number: int | None = None
    bet: Bet | None = None


_VERBS = sorted({usage.split()[0] for usage in HELP} - WAGERS.keys())
_REPORTS = ("result", "balance", "history", "odds", "help")
_TAKING_BACK = re.compile(r"cancel(?:l?ed)?|delete|don|dont|not|refund|remove|scratch|undo|void")
# Any other sign may be the point of the line, as in "cancel $2" or "cancel *".
_STRAY_SIGN = re.compile(r"""[^\w\s.,:;!'"`\u2018’“”()#/-]|[#-](?!\s?\w)""")
# A sign that stands for no word may be a slip for a digit: "!" is Shift and 1.
_WHOLE_SLIP = re.compile(r"""\W*cancel[.!]?|["'`\u2018“]cancel[.!]?["'`’”]\.?""")
_NEGATIVE = re.compile(r"(?<!\S)[-−]\d")
_HOW_TO_CANCEL = (
    "To cancel one bet, type “cancel exacta 1 2”, or “cancel 2” for the second on the slip. "
    "To cancel them all, type “cancel”."
)
_NEW_WHAT = (
    "Type “race” to run the next race. "
    "Or type “new game” to give up your purse, winnings and all, for a fresh one."
)


def parse(typed: str, horses: int) -> Command:
    """What a line means in a field of this size. Raises only Refusal."""
    if len(typed) > LONGEST_COMMAND:
        raise Refusal(
            f"A command has {LONGEST_COMMAND} characters at most. Type “help” for the list."
        )
    text = plain(typed)
    if text == "?":
        return Command("help")
    if not (words := words_of(text)):
        raise Refusal("Type a command, such as “exacta 1 2”, “race” or “help”.")
    if len(words) == 1 and words[0] in _REPORTS:
        return Command(words[0])
    if _is_taking_back(words) or (words[0] == "cancel" and "?" in text):
        raise Refusal(f"Nothing was placed or cancelled. {_HOW_TO_CANCEL}")
    try:
        command = _read(text, horses)
    except Refusal as refusal:
        raise _misspelling(text, horses) or refusal from None
    if command is None:
        raise _misspelling(text, horses) or _misuse(words)
    if "?" in text:
        line = " ".join(text.replace("?", " ").split())
        raise Refusal(f"That reads as a question, so nothing was done. To do it, type “{line}”.")
    return command


def _is_taking_back(words: list[str]) -> bool:
    """A bet with a "no" or a "cancel" in it. Before a horse, "no" is short for "number"."""
    return bool(WAGERS.keys() & words) and any(
        _TAKING_BACK.fullmatch(word) or (word == "no" and not is_pick(following))
        for word, following in itertools.pairwise([*words[words[0] == "cancel" :], ""])
    )


def _read(text: str, horses: int) -> Command | None:
    words = words_of(text)
    match words:
        case ["cancel", *rest] if WAGERS.keys() & rest:
            named = text.partition("cancel")[2]
            bet, (stakes, _) = read_bet(named, horses, "cancel "), split_stakes(named)
            return Command("cancel", bet.stake_cents if stakes else None, bet)
        case [first, *_] if first not in _VERBS and WAGERS.keys() & words:
            return Command("bet", bet=read_bet(text, horses))
        case ["borrow" | "repay" as verb, _, *_] if words != ["repay", "all"]:
            return Command(verb, _loan_cents(verb, text.partition(verb)[2]))
        case ["horses" | "cancel", *_] if _NEGATIVE.search(text):
            return None
        case ["cancel", *_] if _STRAY_SIGN.search(text.partition("cancel")[2]):
            return None
        case ["cancel"] if not _WHOLE_SLIP.fullmatch(text):
            return None
        case ["repay", "all"]:
            return Command("repay")
        case ["new", "game"]:
            return Command("new")
        case ["new", "game", _, *_]:
            with suppress(Refusal):
                return Command("new", read_cents(text.partition("game")[2].strip('.!?"”'), ""))
        case ["horses", size] | [size, "horses"] if size.isdecimal():
            return Command("horses", _field_size(int(size)))
        case ["cancel", "all" | "slip"]:
            return Command("cancel")
        case ["cancel", position] | ["cancel", "bet" | "no", position] if position.isdecimal():
            return Command("cancel", int(position))
        case [verb] if verb in _VERBS and verb not in ("borrow", "horses", "new", "repay"):
            return Command(verb)
    return None


def _field_size(horses: int) -> int:
    try:
        check_field(horses)
    except Refusal as refusal:
        nearest = min(max(horses, SMALLEST_FIELD), LARGEST_FIELD)
        raise Refusal(f"{refusal} Try “horses {nearest}”.") from None
    return horses


def _loan_cents(verb: str, text: str) -> int:
    try:
        cents = read_dollars(text.lstrip(": ").rstrip(".!?"))
    except Refusal as refusal:
        raise Refusal(f"{refusal} Write it like “{verb} 50”.") from None
    if cents < DOLLAR:
        raise Refusal(f"The amount is $1 or more, such as “{verb} 50”.")
    return cents


def _misspelling(text: str, horses: int) -> Refusal | None:
    """Offers a correction only if the whole line would then be a command."""
    for word, line in _corrections(text):
        with suppress(Refusal):
            if command := _read(line, horses):
                bet = command.bet if command.verb == "bet" else None
                meant = WAGERS[bet.kind].title if bet else line
                question = f"“{word}” is not a command here. Did you mean “{meant}”?"
                return Refusal(question if meant == line else f"{question} Type “{line}”.")
    return None


def _corrections(text: str) -> Iterator[tuple[str, str]]:
    """The line's one unknown word, and the line with each word that it may have been."""
    known = [*_VERBS, "all", "game", "quit", "slip"]
    unknown = [word for word in words_of(text) if not (word in known or is_bet_word(word))]
    if len(unknown) == 1:
        (word,) = unknown
        # A line's picks are evidence too, so a bet's name may be further off than a verb.
        # At difflib's usual cut-off, "extra" would be taken for "exit".
        likely = difflib.get_close_matches(word, [*known, *WAGERS, "box"], cutoff=0.7)
        for each in likely + difflib.get_close_matches(word, WAGERS, cutoff=0.5):
            yield word, re.sub(rf"(?<![^\W\d_]){word}(?![^\W\d_])", each, text)


def _misuse(words: list[str]) -> Refusal:
    if words[0] == "new":
        return Refusal(_NEW_WHAT)
    if any(map(_TAKING_BACK.fullmatch, words)):
        return Refusal(f"Nothing was done. {_HOW_TO_CANCEL}")
    close = (difflib.get_close_matches(word, [*WAGERS, *_VERBS], 1, 0.8) for word in words)
    likely = set(words).intersection(_VERBS) or set(next(filter(None, close), ()))
    if usages := [f"“{usage}”" for usage in HELP if usage.split()[0] in likely]:
        return Refusal(f"Write that as {' or '.join(usages)}.")
    return Refusal(
        f"“{words[0]}” is not a command. Type “help” for the list, or a bet such as “exacta 1 2”."
    )
