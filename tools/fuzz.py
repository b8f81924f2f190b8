"""Fuzzes the readers of what people type, paste and upload. Each may only answer or refuse.

uv run --with atheris python -m tools.fuzz commands -max_total_time=60

Sheets are read here without the sheet reader's cap, so a workbook that only runs the fuzzer out of
memory or time shows no fault.
"""

import io
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import atheris

with atheris.instrument_imports(include=["horses"]):
    from horses.engine import receipt
    from horses.engine.night.card import Card, check_card
    from horses.engine.night.rules import NightTerms
    from horses.engine.night.tv.field import Runner
    from horses.engine.night.tv.placings import read_placings
    from horses.engine.refusal import Refusal
    from horses.engine.solo import exotics_commands
    from horses.importing.reader.cells import sheets_in_file
    from horses.importing.runners import read_runners, write_runners
    from horses.importing.sheets.headings import Role
    from horses.importing.sheets.losses import losses
    from horses.importing.sheets.proposal import Present, propose
    from horses.importing.sheets.table import Sheet, tables_in
    from horses.importing.sweep_entries import read_entries, write_entries

CASES = Path(__file__).parents[1] / "tests" / "cases"
SHEETS = [
    b"Race,Sponsor,No.,Horse,Owner,Price,Paid\nR1,P,1,A,Q,5,y\n,,2,B,R,7.50,half\n,S,4,,,,\nTotal",
    b"Race 1: The Cup\nName\tJockey\nA\tP\nB\nC\nC\n\nRace 2\nD",
    b"Horse;Buyer;Owner;Race name;Prize\nA;P;Q;Cup;Cake\nB;R;S;Plate;",
    b"Race 1\tRace 2\nA\tB\nC\tD",
]
RUNNERS = [
    b"1 Copper Kettle (IRE) 7/1\n2. Misty J: P. Rein\n4\tRoyal\tNR\n(5) Velvet\n9 Catch 22 - 5-2",
    b"No.\tHorse\tJockey\n1\tA\tP\n2\tB\tQ\n3\tC\t\n4\tD\tS\nNon-runners: 7\nReserves\n8\tE",
    b"1\n(3)\nAlpha\n2\nBeta\nJ: Q\n3\nGamma\n11-4\n4\nDelta",
]
RESULTS = [b"7, 21=34, 2", b"1st Horse 7; 2nd 2 DH 3\0no. 9", b"1-2-3\0008=9"]
FIELD = [Runner(number, f"Horse {number}", "", number == 5) for number in range(1, 41)]


def read_listing(data: bytes) -> None:
    """What is stored is shown in its box, and may be sent again."""
    with suppress(Refusal):
        read_runners(write_runners(read_runners(data.decode(errors="replace")).runners))


def read_result(data: bytes) -> None:
    result, _, last = data.decode(errors="replace").partition("\0")
    try:
        placings = read_placings(result, last, FIELD)
    except Refusal:
        return
    assert read_placings(str(placings), "", FIELD).places == placings.places


def read_names(data: bytes) -> None:
    with suppress(Refusal):
        read_entries(write_entries(read_entries(data.decode(errors="replace")).holders))


def read_command(data: bytes) -> None:
    with suppress(Refusal):
        exotics_commands.parse(data.decode(errors="replace"), 4 + len(data) % 9)


def read_receipt(data: bytes) -> None:
    try:
        said = receipt.first_difference(receipt.read(data)) or ""
    except receipt.NotAReceipt as error:
        said = str(error)
    said.encode()  # it has to be printed


def _import(sheets: list[Sheet], choice: int) -> None:
    """Answers whatever is asked, then brings the sheet in again over the card that it gave."""
    tables = tables_in(sheets, set(Role))
    present = Present(Card(), NightTerms(kind="fundraiser"))
    for _ in range(2):
        answers: dict[str, str] = {}
        while not (proposal := propose(tables, answers, present)).is_ready:
            if not (asked := [each for each in proposal.questions if each.is_open]):
                return
            for each in asked:
                answers[each.key] = each.options[choice % len(each.options)] if each.options else ""
        assert proposal.card is not None
        check_card(proposal.card)
        ids = [race.id for race in proposal.card.races]
        ids += [each.horse.id for each in proposal.card.entrants()]
        assert len(ids) == len(set(ids))
        losses(present.card, proposal.card, "$")
        present = present._replace(card=proposal.card, opened=choice % 2)


def read_sheet(data: bytes) -> None:
    with suppress(Refusal):
        _import(sheets_in_file(data), len(data))


def read_workbook(data: bytes) -> None:
    """Its parts' names and contents come in turn, since few changes to a zip get past its sums."""
    file, pieces = io.BytesIO(), data.split(b"\0")
    with ZipFile(file, "w") as archive:
        names = (name.decode("latin-1")[:100] or "_" for name in pieces[::2])
        for name, content in dict(zip(names, pieces[1::2], strict=False)).items():
            archive.writestr(name, content)
    read_sheet(file.getvalue())


def _unzipped(path: Path) -> bytes:
    with ZipFile(path) as archive:
        return b"\0".join(name.encode() + b"\0" + archive.read(name) for name in archive.namelist())


def main() -> None:
    typed = [
        line.split(b"\t")[-2:][0] for line in (CASES / "commands.tsv").read_bytes().splitlines()
    ]
    receipts = b"".join(map(Path.read_bytes, CASES.glob("*receipts.jsonl"))).splitlines()
    target, samples = {
        "commands": (read_command, [*typed, *(usage.encode() for usage in exotics_commands.HELP)]),
        "receipts": (read_receipt, receipts),
        "runners": (read_listing, RUNNERS),
        "results": (read_result, RESULTS),
        "entries": (read_names, [b"Ann x3\n2. Bob (2)\nann", b"Name\tEntries\nCat\t2"]),
        "sheets": (read_sheet, SHEETS),
        "workbooks": (read_workbook, [_unzipped(path) for path in CASES.glob("card.*")]),
    }[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], target)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
