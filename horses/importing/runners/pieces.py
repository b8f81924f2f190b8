"""Cuts a line of a race card into its numbers, names and figures."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum


class Kind(Enum):
    """A number may be plain, in brackets, or labelled as the horse's own or as its draw."""

    NUMBER, BRACKETED, POST, DRAW, ODDS, WORDS, HORSE, JOCKEY, OUT, OTHER = range(10)


@dataclass(eq=False)
class Piece:
    """It `is_joined` if only a space parts it from the one before."""

    kind: Kind
    text: str
    is_joined: bool = False


_OUT = r"non[- ]?(?:runner|partant)|n/?r|scr|scratched|withdrawn"
# These could end a name, so they count only by themselves.
_STANDING_BY = (
    r"(?:first |second |\d\w\w )?(?:reserve|emergency|stand-?by) ?\d?|res|r[1-4]|a\.?e\.?|emg?"
    r"|also[- ]eligible|out|not running"
)
IS_OUT = re.compile(rf"\W*(?:{_OUT}|{_STANDING_BY})\W*", re.I)
_LABELS = {
    Kind.HORSE: "horse(?: name)?|runner|name",
    Kind.JOCKEY: "j|jky|jockey|rider|ridden by",
    Kind.POST: r"(?:horse |tab |program )?(?:no\.?|number)|post(?: position)?|pp|program|cloth",
    Kind.DRAW: "drawn?|barrier|stall|gate",
    Kind.OTHER: r"t|(?:\w+ ?/ ?)?(?:trainer|jockey)|trained by|owner|sire|dam|breeder|form|age"
    "|odds|price|weight|wgt|or|ml|rating|comment|verdict",
}
LABEL = "|".join(_LABELS.values())
_LABELLED = re.compile(
    rf"({_LABELS[Kind.POST]}|{_LABELS[Kind.DRAW]}) ?[#:]? ?(\d\d?)\b\W*|({LABEL}) ?:", re.I
)
_LABEL_WITHIN = re.compile(rf"(?:\sand\s)?(?<![\w/])({LABEL})(?: ?:|(?<= by)\b)\s*", re.I)
_BREAK = re.compile(
    rf"""
      [\t\n|;•·…] | ,(?!\ [JS]r\b|\d+\b(?!/)) | \s[-–—/@]\s | (?<!\d)[–—] | [–—](?!\d) | \s\s
    | \.\.+ | (?-i: (?<=[a-z]{{2}}) (?<!Mrs) ) \.(?!\S) | (?=[(\[]) | (?<=[)\]])
    | \s(?= (?:{_OUT.replace(" ", "[ ]")}) \W* (?:$|\d) | (?-i:NR|AE)\b )
    | (?<=[\d)])\sand\s | (?<=\d)\.(?=[a-z])
    | (?<=\bNR)\s | (?<=^(?-i:AE))\s | (?<=\b(?:N/R|SCR))\s
    """,
    re.I | re.VERBOSE,
)
_FRACTION = r"\d{1,3}(?:\.\d)?(?: ?/ ?|[–-]| to |-to-)\d\d?|evens|evs|even money"
_FAVOURITE = r"[jc]?f|(?-i:on|bar|others|fav)|(?:jt|joint|co)?[- ]?fav(?:ou?rite)?(?! [a-z])"
_UNIT = r"st|lbs?|kgs?|yo|yrs?|years?|runners?|ran|declared|miles?|furlongs?|fences|places|[ap]m"
_DATE = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*,? 20\d\d"
_COUNTRY = "IRE|GB|FR|USA|GER|NZ|AUS|JPN|SAF|ARG|BRZ|CAN|ITY"
# A figure has a digit and no word in it, so "55kg" and "1P-2" are figures, and "2Pony" is not.
_TOKEN = re.compile(
    rf"""(?:
      (?P<ODDS> (?:{_FRACTION.replace(" ", "[ ]")}|[$£€]?\d+[.,]\d\d?|[+-]\d{{3,}})
        (?:\ ?(?:{_FAVOURITE.replace("! ", "![ ]")}))? ) [.:]?
    | (?P<OTHER> \d[\d.]* (?:\ \d/\d+)? \ ?
        (?: (?-i:{_UNIT}) | {_DATE.replace(" ", "[ ]")} | (?:runners|miles?|furlongs) $ ) )
    | (?:\#|horse\ (?=\d+:))? (?P<NUMBER> \d{{1,3}} (?-i:[A-Ca-cex]?) ) (?:[.):]|\ufe0f?\u20e3)?
    | (?P<FIGURE> (?!\S*[^\W\d]{{3}})\S*\d\S* | [\dPFURx/-]*[\d-][\dPFURx/-]* | [^\w\s&]+
        | (?<=\s) (?-i:CD|BF|[JC]F|SP|[bhptv]{{1,2}}|{_COUNTRY}) (?!\ (?!ev)[a-z]) )
    ) (?!\S) | (?P<WORDS> \S+? ) :? (?!\S)""",
    re.I | re.VERBOSE,
)
_KINDS = {"FIGURE": Kind.OTHER, **Kind.__members__}


def bare(name: str) -> str:
    """Without a country, a draw, a price, a weight or a jockey's claim after it."""
    name = re.sub(r"\s*[(\[][^()\[\]]*[)\]]", "", name)
    after = rf"\s+(?:[-–—|] )?(?:(?=[\d$])(?:{_FRACTION}|\S+(?:kg|\.\d+))|{_OUT}|[JT]:)(?!\S)"
    return re.split(after, name, flags=re.I)[0].strip('*"“” ')


def texts_of(pieces: Iterable[Piece], kind: Kind) -> list[str]:
    return [piece.text for piece in pieces if piece.kind is kind]


def pieces_of(line: str) -> list[Piece]:
    line = re.sub(r"^[^\w(\[#]+(?=\s)|^#+ |\*+|_{2,}", "", line)  # a bullet, or bold type
    pieces: list[Piece] = []
    is_named = False
    for chunk in _BREAK.split(_LABEL_WITHIN.sub(r"\t\1: ", line)):
        if text := chunk.strip(" -()[]"):
            new = _in_brackets(text, is_named) if chunk[0] in "([" else _pieces_in(text)
            pieces += new
            is_named |= bool(texts_of(new, Kind.WORDS))
    is_out_first = [piece.kind for piece in pieces[:2]] == [Kind.OUT, Kind.NUMBER]
    return [*pieces[1:], pieces[0]] if is_out_first else pieces


def _in_brackets(text: str, is_after_a_name: bool) -> list[Piece]:
    """Words there may be a jockey, but not a horse."""
    if text.isdecimal():
        return [Piece(Kind.BRACKETED, text)]
    pieces = [piece for part in re.split(r"(?<=\D)/(?=\D\D)", text) for piece in _pieces_in(part)]
    is_aside = texts_of(pieces[:1], Kind.WORDS) and (len(text) < 5 or not is_after_a_name)
    return [Piece(Kind.OTHER, f"({text})")] if is_aside else pieces


def _pieces_in(text: str) -> list[Piece]:
    if IS_OUT.fullmatch(text.rpartition(":")[2]):
        return [Piece(Kind.OUT, text)]
    if not (found := _LABELLED.match(text)):
        return _tokens(text)
    label, rest = found[1] or found[3], _tokens(text[found.end() :])
    kind = next(kind for kind, words in _LABELS.items() if re.fullmatch(words, label, re.I))
    if found[2]:
        return [Piece(kind, found[2]), *_pieces_in(text[found.end() :])]
    if kind is Kind.JOCKEY and (names := texts_of(rest, Kind.WORDS)):
        return [Piece(kind, names[0])]
    return [Piece(kind, ""), *rest] if kind is Kind.HORSE else [Piece(Kind.OTHER, text)]


def _tokens(text: str) -> list[Piece]:
    """A run of words is one piece."""
    pieces: list[Piece] = []
    is_joined = False
    for found in _TOKEN.finditer(text):
        kind, token = _KINDS[found.lastgroup or ""], found[found.lastgroup or 0]
        if kind is Kind.WORDS and is_joined and pieces[-1].kind is kind:
            pieces[-1].text += f" {token}"
        elif any(map(str.isalnum, token)):
            pieces.append(Piece(kind, token, is_joined and found[0].startswith(token)))
        is_joined = bool(pieces) and found[0] == token
    return pieces
