"""Tells `griffe check` what is promised: all but the names in the modules inside horses.web."""

from pathlib import Path
from pydoc import locate
from typing import Any

from griffe import Class, Extension, Module

_TODAYS = Path(__file__).resolve().parents[1] / "horses"


class WebIsFree(Extension):
    def on_package(self, *, pkg: Module, **_: Any) -> None:
        for module in pkg["web"].modules.values():
            module.public = False


class BasesMayMove(Extension):
    """Griffe goes by a base's path, so it takes one that moved, or is now indirect, for lost."""

    def on_class(self, *, cls: Class, **_: Any) -> None:
        is_released = not Path(str(cls.filepath)).resolve().is_relative_to(_TODAYS)
        if is_released:
            paths = [getattr(base, "canonical_path", str(base)) for base in cls.bases]
            pairs = zip(cls.bases, paths, strict=True)
            cls.bases = [base for base, path in pairs if not _still_inherits(cls.path, path)]


def _still_inherits(path: str, base_path: str) -> bool:
    today = locate(path)
    base = tuple if base_path == "typing.NamedTuple" else locate(base_path)
    return isinstance(today, type) and base in today.__mro__
