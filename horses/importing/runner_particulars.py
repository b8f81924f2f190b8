"""Tells a runner's name and jockey from all else that a newspaper prints beside them."""

import re
from dataclasses import dataclass, field

from horses.importing.lists import Change, ListReading

_OUT = r"non[- ]?runner|n/?r|scr|scratched|withdrawn"
# These could end a name, so they count only by themselves.
_STANDING_BY = r"(?:first |second |\d\w\w )?reserve ?\d?|res|r[1-4]|a\.?e\.?|also[- ]eligible|out"
_IS_OUT = re.compile(rf"\W*(?:{_OUT}|{_STANDING_BY})\W*", re.I)
_BREAK = re.compile(
    rf"""
      [\t|;,•·] | \s[-–—/@]\s | [–—] | \s\s | \.\.+ | … | (?=[(\[]) | (?<=[)\]])
    | \s(?= (?:{_OUT.replace(" ", "[ ]")}) \W* (?:$|\d) )
    | (?<=^NR)\s | (?<=^(?:N/R|SCR))\s
    | \s(?= (?:j|t|jockey|trainer|owner|form|age|odds): | (?:ridden|trained)\sby\s )
    """,
    re.I | re.VERBOSE,
)
_JOCKEY = re.compile(r"(?:(?:j|jky|jockey|rider) ?:|ridden by |jockey )\s*(.*)", re.I)
_LABELLED = re.compile(r"\w[\w/ ]{0,14}:|trained by |trainer ", re.I)
_COUNTRY = re.compile(r"[(\[](?!CD|BF)[A-Z]{2,3}[)\]]", re.I)
_FIGURE = re.compile(r".*\d.*|evens|evs|fav|sp|(?-i:[JCB]F|CD)|[-–/]+|[PFUR]+-[PFUR]*", re.I)
_UNIT = re.compile(
    r"(?:runners?|ran|declared|miles?|furlongs?|fences|years?|yo|places|[ap]m|st|lbs?|kg)\b", re.I
)
_MONTH_AND_YEAR = re.compile(
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*,? 20\d\d\b", re.I
)
_INITIALLED = re.compile(r"(.+?) ((?:M[rs]s? |Miss )?(?:[A-Z]\.? ){1,3}[A-Z][\w'’-]+(?: Jr\.?)?)")


@dataclass(slots=True)
class Particulars:
    """`words` are the pieces that could be names, of which the first is the horse's."""

    words: list[str] = field(default_factory=list)
    jockey: str = ""
    is_out: bool = False

    def take_in(self, text: str, number: int | None, reading: ListReading) -> None:
        for piece in filter(None, (each.strip(" *-:") for each in _BREAK.split(text))):
            bare = piece.strip("()[] ")
            if _IS_OUT.fullmatch(piece):
                self.is_out = True
            elif rider := _JOCKEY.fullmatch(bare):
                self.jockey = rider[1]
            elif _COUNTRY.fullmatch(piece):
                reading.note(Change.COUNTRY, piece)
            elif _LABELLED.match(bare) or (bare != piece and not self.words):
                reading.note(Change.DETAIL, piece)
            else:
                self.words += _between_figures(bare, None if self.words else number, reading)

    @property
    def ends_in_a_jockey(self) -> bool:
        return len(self.words) == 1 and bool(_INITIALLED.fullmatch(self.words[0]))

    def part_from_jockey(self) -> None:
        if self.ends_in_a_jockey and (found := _INITIALLED.fullmatch(self.words[0])):
            self.words = list(found.groups())


def _between_figures(piece: str, number: int | None, reading: ListReading) -> list[str]:
    """A name may end in a plain number, as “Catch 22” does."""
    runs: list[list[str]] = [[]]
    tokens = piece.split()
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        is_plain = token.isdecimal() and number is not None and len(runs) == 1 and runs[0]
        ends_name = is_plain and (token == str(number) or not following or "/" in following)
        is_figure = _FIGURE.fullmatch(token) or (not runs[-1] and _is_unit(token, piece))
        if is_figure and not ends_name:
            reading.note(Change.FIGURES, token)
            runs += [[]] if runs[-1] else []
        else:
            runs[-1].append(token)
    return [" ".join(run) for run in runs if any(map(str.isalpha, "".join(run)))]


def _is_unit(token: str, piece: str) -> bool:
    return bool(_UNIT.fullmatch(token) and re.search(rf"\d {re.escape(token)}", piece))


def is_a_measure(rest: str) -> bool:
    """Whether a number in front of this counts something, as in “34 runners” or a date."""
    is_unit = bool(_UNIT.match(rest)) and not rest[:1].isupper()
    return is_unit or rest.lower() == "runners" or bool(_MONTH_AND_YEAR.match(rest))


def without_country(name: str) -> str:
    return _COUNTRY.sub("", name)
