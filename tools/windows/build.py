"""Builds the Windows installer on Linux, and writes it to dist/. It needs uv and micromamba."""

import json
import os
import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

from PIL import Image

from tools.live import CHECKOUT

HERE = Path(__file__).parent
PYTHON = "3.12"
LARGEST_MB = 80
# Horses uses none of these.
UNUSED = (
    *("Lib/ensurepip", "Lib/idlelib", "Lib/lib2to3", "Lib/test", "Lib/tkinter", "Lib/turtledemo"),
    *("DLLs/_tkinter.pyd", "DLLs/*test*.pyd", "Lib/site-packages/bin"),
    *("Lib/site-packages/numpy/**/tests", "**/__pycache__"),
)
# Windows has its own ucrtbase.dll and ignores this one, but Wine's lacks functions for NumPy.
RUNTIME = "python*.exe", "python*.dll", "vcruntime*.dll", "ucrtbase.dll", "zlib.dll"
LIBRARIES = "ffi*.dll", "lib*.dll", "sqlite3.dll"


def run(*words: object, **variables: str) -> None:
    subprocess.run([*map(str, words)], env=os.environ | variables, check=True)


def fetch(folder: Path, *wanted: str) -> Path:
    create = "micromamba", "create", "--quiet", "--yes", "--override-channels", "-c", "conda-forge"
    run(*create, "--prefix", folder, f"python={PYTHON}", *wanted, CONDA_OVERRIDE_WIN="10")
    return folder


def add_python(fetched: Path, program: Path) -> None:
    for name in "DLLs", "Lib":
        shutil.copytree(fetched / name, program / name)
    for pattern in RUNTIME:
        for file in fetched.glob(pattern):
            shutil.copy(file, program)
    # Beside the modules that need them, Windows finds these before any other program's.
    for pattern in LIBRARIES:
        for file in (fetched / "Library/bin").glob(pattern):
            shutil.copy(file, program / "DLLs")
    # With this file, Python ignores PYTHONPATH, PYTHONHOME, the registry and the user's packages.
    paths = program / f"python{PYTHON.replace('.', '')}._pth"
    paths.write_text("DLLs\nLib\nLib/site-packages\n")


def add_licences(fetched: Path, tools: Path, program: Path) -> None:
    """Those of Python's packages are installed with them."""
    for record in (fetched / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text())
        if (texts := Path(package["extracted_package_dir"], "info/licenses")).exists():
            shutil.copytree(texts, program / "licences" / package["name"])
    shutil.copy(tools / "NSIS/COPYING", program / "licences/NSIS.txt")
    shutil.copy(HERE / "licences.txt", program / "licences/README.txt")


def add_horses(work: Path, tools: Path, program: Path) -> None:
    run("uv", "--quiet", "build", "--wheel", "--out-dir", work, CHECKOUT)
    run(
        *("uv", "--quiet", "pip", "install", "--no-config", "--only-binary=:all:"),
        *("--python", tools / "bin/python", "--python-platform=x86_64-pc-windows-msvc"),
        *("--link-mode=copy", "--target", program / "Lib/site-packages", *work.glob("*.whl")),
    )


def trim_and_compile(tools: Path, program: Path) -> None:
    for pattern in UNUSED:
        for path in list(program.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    # The usual kind of .pyc is thrown away if installing changes its source's time.
    options = "-q", "-j0", "--invalidation-mode=unchecked-hash", "-s", program
    run(tools / "bin/python", "-m", "compileall", *options, program / "Lib")


def draw(work: Path, tools: Path, program: Path) -> None:
    """The icon, and the picture beside the installer's first and last pages."""
    run(tools / "bin/resvg", "--width=256", CHECKOUT / "static/art/icon.svg", work / "icon.png")
    icon = Image.open(work / "icon.png")
    icon.save(program / "horses.ico")
    side = Image.new("RGBA", (328, 628), icon.getpixel((128, 8)))
    side.alpha_composite(icon, (36, 120))
    side.convert("RGB").save(work / "side.bmp")


def build() -> Path:
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
    installer = CHECKOUT / "dist" / f"Horses-{version}-setup.exe"
    installer.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        program = work / "program"
        tools = fetch(work / "linux", "nsis>=3.11", "resvg")
        fetched = fetch(work / "windows", "--platform=win-64")
        add_python(fetched, program)
        add_licences(fetched, tools, program)
        add_horses(work, tools, program)
        trim_and_compile(tools, program)
        draw(work, tools, program)
        facts = f"-DVERSION={version}", f"-DWORK={work}", f"-DINSTALLER={installer}"
        run(tools / "bin/makensis", "-V2", "-WX", *facts, HERE / "installer.nsi")
    size_mb = installer.stat().st_size / 1e6
    print(f"Wrote {installer} ({size_mb:.1f} MB).")
    if size_mb > LARGEST_MB:
        raise SystemExit(f"That is over the limit of {LARGEST_MB} MB.")
    return installer


if __name__ == "__main__":
    build()
