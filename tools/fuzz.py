"""Fuzzes the command parser and the receipt reader, each of which may only answer or refuse.

uv run --with atheris python -m tools.fuzz commands -max_total_time=60
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["horses"]):
    from horses.engine import commands, receipt
    from horses.engine.refusal import Refusal

CASES = Path(__file__).parents[1] / "tests" / "cases"


def read_command(data: bytes) -> None:
    with suppress(Refusal):
        commands.parse(data.decode(errors="replace"), 4 + len(data) % 9)


def read_receipt(data: bytes) -> None:
    try:
        said = receipt.first_difference(receipt.read(data)) or ""
    except receipt.NotAReceipt as error:
        said = str(error)
    said.encode()  # it has to be printed


def main() -> None:
    typed = [
        line.split(b"\t")[-2:][0] for line in (CASES / "commands.tsv").read_bytes().splitlines()
    ]
    target, samples = {
        "commands": (read_command, [*typed, *(usage.encode() for usage in commands.HELP)]),
        "receipts": (read_receipt, (CASES / "receipts.jsonl").read_bytes().splitlines()),
    }[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], target)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
