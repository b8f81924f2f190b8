"""A message or a question, in the system's own window. It needs only the standard library."""

import ctypes
import shutil
import subprocess
import sys
import tempfile
import textwrap
import webbrowser
from pathlib import Path

WHAT_TO_TRY = (
    "If this keeps happening, restart the computer. If that doesn't help, install Horses again, "
    "which keeps your nights and purses."
)
_TITLE = "Horses"


def tell(message: str) -> None:
    _show(message, is_question=False)


def ask(question: str) -> bool:
    """Closing it means no."""
    return _show(question, is_question=True)


def _show(text: str, is_question: bool) -> bool:
    if sys.platform == "win32":
        yes_or_no, warning, in_front, yes = 0x4, 0x30, 0x50000, 6
        style = yes_or_no * is_question | warning | in_front
        return bool(ctypes.windll.user32.MessageBoxW(None, text, _TITLE, style) == yes)
    for command in _commands(text, is_question):
        if shutil.which(command[0]):
            return subprocess.run(command, capture_output=True).returncode == 0
    with tempfile.NamedTemporaryFile(
        "w", encoding="utf-8-sig", suffix=".txt", delete=False
    ) as page:
        page.write(text)
    webbrowser.open(Path(page.name).as_uri())
    return False


def _commands(text: str, is_question: bool) -> list[list[str]]:
    """macOS's, GNOME's, KDE's and bare X's. Each exits with 0 for a yes."""
    if is_question:
        apple, gnome, kde, x = '{"No", "Yes"} cancel button 1', "question", "yesno", "Yes:0,No:1"
    else:
        apple, gnome, kde, x = '{"OK"}', "warning", "sorry", "OK:0"
    script = f'display dialog (item 1 of argv) with title "{_TITLE}" buttons {apple}'
    wrapped = "\n".join(textwrap.fill(line, break_long_words=False) for line in text.splitlines())
    return [
        ["osascript", "-e", "on run argv", "-e", "activate", "-e", script, "-e", "end run", text],
        ["zenity", f"--{gnome}", "--title", _TITLE, "--no-markup", "--text", wrapped],
        ["kdialog", "--title", _TITLE, f"--{kde}", text],
        ["xmessage", "-title", _TITLE, "-center", "-buttons", x, wrapped],
    ]
