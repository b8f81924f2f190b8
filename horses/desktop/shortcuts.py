"""The icon itself: a menu entry on Linux, an app on macOS, and a shortcut on Windows."""

import ctypes
import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from uuid import UUID

import platformdirs

_ARGUMENTS = "-P", "-m", "horses.desktop"  # -P, or a folder called horses could stand in for it


def place() -> Path:
    if sys.platform == "win32":
        return Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Horses.lnk")
    if sys.platform == "darwin":
        return Path.home() / "Applications/Horses.app"
    return platformdirs.user_data_path("applications") / "horses.desktop"


def add(picture: Path) -> None:
    """`picture` is an SVG file. Raises OSError if it can't."""
    place().parent.mkdir(parents=True, exist_ok=True)
    adders = {"win32": _add_link, "darwin": _add_app}
    adders.get(sys.platform, _add_entry)(place(), picture)


def remove() -> bool:
    """Whether there was one."""
    if not (icon := place()).exists():
        return False
    shutil.rmtree(icon) if icon.is_dir() else icon.unlink()
    icon.with_suffix(".svg").unlink(missing_ok=True)
    return True


def _add_entry(entry: Path, picture: Path) -> None:
    """The Desktop Entry Specification quotes an argument, and then escapes the whole value."""

    def escaped(value: object) -> str:
        return str(value).replace("\\", "\\\\")

    # The original moves whenever Horses is installed on another version of Python.
    picture = shutil.copyfile(picture, entry.with_suffix(".svg"))
    python = re.sub(r'(["`$\\])', r"\\\1", sys.executable).replace("%", "%%")
    entry.write_text(
        "[Desktop Entry]\nType=Application\nName=Horses\nCategories=Game;\nStartupNotify=false\n"
        f"Comment=Race nights with play money\nIcon={escaped(picture)}\n"
        # GLib looks for the program before it undoes %%, so the program is env.
        f'Exec=env "{escaped(python)}" {" ".join(_ARGUMENTS)}\n',
        "utf-8",
    )


def _add_app(app: Path, picture: Path) -> None:
    script, icon = app / "Contents/MacOS/Horses", app / "Contents/Resources/Horses.icns"
    for file in script, icon:
        file.parent.mkdir(parents=True, exist_ok=True)
    # It leaves at once, since macOS won't start an app again while it is still running.
    command = shlex.join([sys.executable, *_ARGUMENTS])
    script.write_text(f"#!/bin/sh\nnohup {command} >/dev/null 2>&1 &\n", "utf-8")
    script.chmod(0o755)
    facts = {
        "CFBundleName": "Horses",
        "CFBundleIdentifier": "local.horses",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": script.name,
        "CFBundleIconFile": icon.name,
        "LSUIElement": True,
        # Or macOS would take a script for an Intel program, and ask for Rosetta.
        "LSArchitecturePriority": ["arm64", "x86_64"],
    }
    (app / "Contents/Info.plist").write_bytes(plistlib.dumps(facts))
    # Where sips can't read SVG, the app has the system's plain icon.
    with suppress(OSError), tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "large.svg")
        large.write_text(picture.read_text().replace("<svg", '<svg width="512" height="512"', 1))
        subprocess.run(["sips", "-s", "format", "icns", large, "--out", icon], capture_output=True)


def _add_link(link: Path, picture: Path) -> None:
    """Windows can't draw SVG, so without the installer's picture it has Python's."""
    python = Path(sys.executable).with_name("pythonw.exe")
    icon = next(python.parent.glob("horses.ico"), python)
    if sys.platform == "win32":
        # By COM itself, since schools often turn scripting off. A method is known by its number.
        def call(target: ctypes.c_void_p, method: int, *given: object) -> None:
            kinds = [ctypes.c_void_p] * len(given)
            ctypes.WINFUNCTYPE(ctypes.HRESULT, *kinds)(method, "")(target, *given)

        shell_link, as_link, as_file = (
            UUID(f"{number:08x}-0000-0000-c000-000000000046").bytes_le
            for number in (0x21401, 0x214F9, 0x10B)
        )
        draft, file = ctypes.c_void_p(), ctypes.c_void_p()
        ctypes.oledll.ole32.CoInitialize(None)
        ctypes.oledll.ole32.CoCreateInstance(shell_link, None, 1, as_link, ctypes.byref(draft))
        call(draft, 20, str(python))  # SetPath
        call(draft, 11, " ".join(_ARGUMENTS))  # SetArguments
        call(draft, 17, str(icon), 0)  # SetIconLocation
        call(draft, 0, as_file, ctypes.byref(file))  # QueryInterface
        call(file, 6, str(link), True)  # Save
