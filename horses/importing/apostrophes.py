"""The apostrophe that keeps a cell as text in a spreadsheet: putting it on, and taking it off."""

import re
import unicodedata

from horses.importing.cells import is_ditto

# A sheet reads cells in its owner's language. These are English, and those of western Europe.
_MONTHS_AND_DAYS = """
    january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday
    janvier février mars avril mai juin juillet août septembre octobre novembre décembre
    januar jänner februar märz mrz juni juli oktober dezember
    januari februari maart mrt mei augustus maj augusti marts desember
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro
"""
_CALENDAR = _MONTHS_AND_DAYS.split()
_UNITS = ("am", "pm", "e", "chf", "eur", "fr", "gbp", "kr", "r", "rs", "usd", "zł")
_CONSTANT = re.compile(
    r"true|false|vrai|faux|wahr|falsch|waar|onwaar|verdadero|verdadeiro|vero|falso"
    r"|sant|sann|usann|falskt?|#n/a|#\w+(?:/0)?[!?]"
)
# Where cells are parted by semicolons, what follows one starts a cell, in quotes or not.
_AFTER_SEMICOLON = re.compile(r""";[\s"]*(?='*[-=+@\uff0b\uff0d\uff1d\uff20])""")
_MARK_AFTER_SEMICOLON = re.compile(f"({_AFTER_SEMICOLON.pattern})'")
_LONGEST_MARKED = 400


def text(typed: str) -> str:
    """Marks users' text that a spreadsheet would otherwise run, or read as a number or a date."""
    guarded = _AFTER_SEMICOLON.sub(r"\g<0>'", typed)
    return f"'{guarded}" if _is_not_text(unicodedata.normalize("NFKC", typed)) else guarded


def unmarked(cell: str) -> str:
    """What `text` was given, if it wrote this. Any other apostrophe is the writer's own."""
    if "'" not in cell or len(cell) > _LONGEST_MARKED:
        return cell
    typed = _MARK_AFTER_SEMICOLON.sub(r"\1", cell).removeprefix("'")
    return typed if text(typed) == cell else cell


def _is_not_text(cell: str) -> bool:
    cell = cell.strip().casefold()
    if not cell:
        return False
    if cell[0] in "=+-@'" or cell[0].isdigit() or _CONSTANT.fullmatch(cell) or is_ditto(cell):
        return True
    words = re.findall(r"[^\W\d_]+", cell)
    return not words or (any(map(str.isdigit, cell)) and all(map(_is_part_of_a_value, words)))


def _is_part_of_a_value(word: str) -> bool:
    return word in _UNITS or (len(word) >= 3 and any(name.startswith(word) for name in _CALENDAR))
