"""The icon itself: a menu entry on Linux, an app on macOS, and a shortcut on Windows."""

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

import platformdirs

_ARGUMENTS = "-P", "-m", "horses.desktop"  # -P, or a folder called horses could stand in for it
_MAKE_A_LINK = """
var shell = WScript.CreateObject("WScript.Shell"), given = WScript.Arguments;
var link = shell.CreateShortcut(given(0));
link.TargetPath = given(1);
link.Arguments = given(2);
link.IconLocation = given(3) + ",0";
link.Save();
"""


def place() -> Path:
    if sys.platform == "win32":
        return Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Horses.lnk")
    if sys.platform == "darwin":
        return Path.home() / "Applications/Horses.app"
    return platformdirs.user_data_path("applications") / "horses.desktop"


def add(picture: Path) -> None:
    """`picture` is an SVG file. Raises OSError or CalledProcessError if it can't."""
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
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "link.js")
        script.write_text(_MAKE_A_LINK)
        given = link, python, " ".join(_ARGUMENTS), icon
        subprocess.run(["cscript", "//Nologo", "//E:JScript", script, *given], check=True)
    link.stat()  # cscript exits with 0 even if its script fails
