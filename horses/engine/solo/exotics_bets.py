"""Reads a bet on the Exotics command line: its kind, its picks and its stake."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from horses.engine.betting import Bet
from horses.engine.refusal import Refusal
from horses.engine.solo.exotics import NAMES, STAKE_LIMIT_CENTS, WAGERS, Wager, check_bet
from horses.engine.text.money import CENTS, DOLLAR, UNITS, money, read_cents, read_dollars

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {word: n for n, word in enumerate(f"{_ONES}|{_TEENS}".split("|"), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split("|"), 2)
}
_SPELT = re.compile(rf"\b(?:({_TENS})(?:[ -]?({_ONES}))?|({_ONES}|{_TEENS}))\b")
_SUM_IN_WORDS = re.compile(r"hundred|thousand|grand|k|fiver|tenner|half")
_SYNONYMS = {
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
_HORSES = {name.casefold(): str(number) for number, name in enumerate(NAMES, 1)}
_JOINING = re.compile(
    r"an?|and|beats?|before|bet|by|followed|from|horses?|nos?|numbers?|on|over|please|straight"
    r"|the|then|to|with|w|x"
)
_WORD = re.compile(r"\b(?:1st|2nd|3rd)\b|[^\W\d_]+|\d+")
# These patterns only find a stake in a line. `read_dollars` says what it means, as for any form.
_MINUS = r"(?:(?<!\S)[-−])"  # after anything but a space, a dash only separates
_SIGN = r"[$£€¤¥\u20a0-\u20c0]"
_UNIT = rf"\s? (?: {UNITS} ) \b"
_FIGURES = r"(?<!\d) (?<!\d[.,'’]) \d+ (?: [.,'’] \d+ )*"
# Without a 0, the three digits after a space could be a trifecta's horses.
_THOUSANDS = r"(?: \s (?= \d{0,2} 0 ) \d{3} (?: [.,] \d+ )? \b )*"
_MARKED_STAKE = re.compile(
    rf"""
    (?: (?: \b for | \b at | @ ) \s? )?
    (   {_MINUS}? {_SIGN} \s? [-−+.]? \d \w* (?: [.,'’] \d+ )* {_THOUSANDS} (?: {_UNIT} )?
      | {_MINUS}? {_FIGURES}
        (?: {_SIGN} (?! \S*\d ) | \s {_SIGN} (?! \s? [-−+.]? \d ) | {_UNIT} )
      | {_MINUS}? {_FIGURES} \s? (?: {CENTS} ) (?! \w )
      | (?<= \d \s ) \d+ \. (?! 1[0-2] $ ) \d{{2,}} $  # "2.11" may be two horses
      | (?<= \bfor \s ) {_MINUS}? {_FIGURES} {_THOUSANDS} (?= ,? (?: \s please )? [.!?]? $ )
    )
    """,
    re.VERBOSE,
)
_LEADING_STAKE = re.compile(
    rf"""
    [\s>"“]* (?: (?: an? | bet | for | please | the ) [\s,:]+ )*
    (?! \d+ [.,] \d \b )  # "1,2 exacta" has horses, and no stake
    ( {_MINUS}? \+? {_FIGURES} {_THOUSANDS} ) (?: {_UNIT} )? [\s,:-]*
    (?= on \b | (?: (?: an? | bet | box(?:ed)? | straight | the ) \s )* (?: ex | tri ) )
    """,
    re.VERBOSE,
)
# Each of these may make a number a price, a share, a count of tickets or the horse behind.
_DOUBTFUL_SIGN = re.compile(r"[%@←]|<(?!\w+>)|(?<=\s\d\s)[x×*]\d+$")


def plain(typed: str) -> str:
    """In lower case and single spaces, with numbers in figures."""
    text = " ".join(unicodedata.normalize("NFKC", typed).casefold().split())
    return _SPELT.sub(lambda spelt: str(sum(_VALUES.get(word, 0) for word in spelt.groups())), text)


def words_of(text: str) -> list[str]:
    return " ".join(_SYNONYMS.get(word, word) for word in _WORD.findall(text)).split()


def is_pick(word: str) -> bool:
    return word.isdecimal() or word in _HORSES


def is_bet_word(word: str) -> bool:
    known = (*WAGERS, *_ORDINALS, "box", "for", "at")
    return is_pick(word) or word in known or bool(re.fullmatch(f"{_JOINING.pattern}|{UNITS}", word))


def line_for(wager: Wager, picks: Sequence[int], stake_cents: int | None = None) -> str:
    """A bet as it is typed."""
    stake = [] if stake_cents is None else [money(stake_cents)]
    return " ".join([wager.title, *map(str, picks), *stake])


def split_stakes(text: str) -> tuple[list[str], str]:
    """Each stake as it was typed, and the rest. A number before the bet's name is a stake."""
    lead = _LEADING_STAKE.match(text)
    rest = text[lead.end() :] if lead else text
    stakes = ([lead[1]] if lead else []) + _MARKED_STAKE.findall(rest)
    return stakes, _MARKED_STAKE.sub(" ", rest).strip()


def read_bet(text: str, horses: int, verb: str = "") -> Bet:
    """`text` is plain. `verb` is what came before the bet, for the example in a refusal."""
    stakes, rest = split_stakes(text)
    words = [word for word in words_of(rest) if not _JOINING.fullmatch(word)]
    kinds = [word for word in words if word in WAGERS]
    advised_cents = min(map(_at_most, stakes), default=None)
    if advised_cents == 0:
        limits = f"$1 to {money(STAKE_LIMIT_CENTS)}, in whole dollars"
        raise Refusal(f"The stake is {limits}. Type “help” for examples.", "stake")
    stake = money(advised_cents or DOLLAR)
    if len(kinds) != 1:
        raise Refusal(f"Give one bet at a time, such as “{verb}exacta 1 2 {stake}”.")
    wager = WAGERS[kinds[0] + "box" * ("box" in words)]
    bare = verb + line_for(wager, range(1, wager.places + 1))
    staked = f"{bare} {stake}"
    example = staked if stakes else bare
    if any(map(_SUM_IN_WORDS.fullmatch, words)):
        raise Refusal(f"Write the stake in figures, such as “{staked}”.")
    if len(stakes) > 1:
        raise Refusal(f"A bet has one stake, such as “{staked}”.")
    if any(unicodedata.category(sign) == "Sc" for sign in rest):
        raise Refusal(f"Write the stake in whole dollars, such as “{staked}”.")
    if sign := _DOUBTFUL_SIGN.search(rest):
        raise Refusal(f"“{sign[0]}” could mean two things. Write it like “{staked}”.")
    numerals = _numerals([word for word in words if word not in (kinds[0], "box")], example)
    before = sum(map(str.isdecimal, words[: words.index(kinds[0])]))
    if len(numerals) > wager.places and not (stakes or verb):
        _offer_as_stake(numerals, wager, horses, is_first=before > 0)
    if 0 < before < len(numerals):
        raise Refusal(f"Put the horses after the bet's name, such as “{staked}”.")
    picks = _picks(numerals, wager, horses, example)
    if len(picks) != wager.places:
        raise Refusal(f"{wager.takes}, such as “{example}”.", "picks")
    try:
        bet = Bet(wager.kind, picks, read_dollars(stakes[0]) if stakes else wager.cost_cents)
        check_bet(bet, horses)
    except Refusal as refusal:
        field = range(1, horses + 1)
        mended = list(dict.fromkeys(pick for pick in (*picks, *field) if pick in field))
        line = line_for(wager, mended[: wager.places], advised_cents)
        raise Refusal(f"{refusal} Try “{verb}{line}”.", refusal.field) from None
    return bet


def _at_most(stake: str) -> int:
    """For advice: the largest allowed stake that is no more than this one, or 0 if there is none.

    One that can't be read gets the smallest.
    """
    for read in read_dollars, read_cents:
        with suppress(Refusal):
            return min(max(read(stake, "stake"), 0) // DOLLAR * DOLLAR, STAKE_LIMIT_CENTS)
    return DOLLAR


def _offer_as_stake(numerals: list[str], wager: Wager, horses: int, is_first: bool) -> None:
    """Refuses with each bet that the numbers make, if those at one end were meant as a stake."""
    places, lines = wager.places, []
    at_the_ends = (numerals[-places:], numerals[:-places]), (numerals[:places], numerals[places:])
    for picks, stake in at_the_ends[:1] if is_first else reversed(at_the_ends):
        with suppress(Refusal):
            bet = Bet(wager.kind, tuple(map(int, picks)), read_dollars(" ".join(stake)))
            check_bet(bet, horses)
            line = line_for(wager, bet.picks, bet.stake_cents)
            lines.append(f"{money(bet.stake_cents)}: “{line}”")
    if lines:
        raise Refusal(f"{wager.takes}; write a stake as {', or as '.join(lines)}.")


def _picks(numerals: list[str], wager: Wager, horses: int, example: str) -> tuple[int, ...]:
    if len(numerals) < wager.places and any(len(numeral) > 1 for numeral in numerals):
        if horses > 9:
            raise Refusal(
                f"{wager.takes}. In a field of ten or more, separate the numbers: “{example}”."
            )
        numerals = list("".join(numerals))
    return tuple(map(int, numerals))


def _numerals(words: list[str], example: str) -> list[str]:
    """The horses that these words pick, by number or by name."""
    ordinals = [word for word in words if word in _ORDINALS]
    if ordinals != _ORDINALS[: len(ordinals)]:
        raise Refusal(f"Give the horses in finishing order, such as “{example}”.")
    numerals: list[str] = []
    previous = ""
    for word in (word for word in words if word not in _ORDINALS):
        if not is_pick(word):
            raise Refusal(f"“{word}” is not a horse. Pick by number, such as “{example}”.")
        # "2 Moonflower", as pasted from the card, is one pick.
        if _HORSES.get(word) != previous and _HORSES.get(previous) != word:
            numerals.append(_HORSES.get(word, word))
        previous = word
    return numerals
