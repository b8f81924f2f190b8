"""Sheets as organisers keep them, and a host who brings one in."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl

from tests.support.room import Fundraiser

FOUR = ["Tin Kettle", "Mossy Gate", "Paper Moon", "Odd Sock"]
HEADINGS = ["Race", "Sponsor", "Number", "Horse", "Owner", "Jockey", "Price", "Paid"]
ROWS = [
    [1, "Green & Sons", 1, "Crème Brûlée", "Year 3", "The Head", 7.5, True],
    [1, "Green & Sons", 2, '"Big" Spender', "Tea, Cake & Co", "", 5, False],
    [1, "Green & Sons", 3, "", "", "", "", ""],
    [1, "Green & Sons", 4, "4 - Leaf", "The Office", "", 5, True],
    [2, "", 1, "Hoof Hearted", "Year 4", "", 5, True],
    [2, "", 2, "Total Recall", "Year 5", "The Cook", 5, False],
    [2, "", 3, "Usain Colt", "Year 5", "", 5, False],
    [2, "", 4, "Pony Tale", "Year 6", "", 10, True],
]


def tabbed(rows, headings=HEADINGS):
    return "\n".join("\t".join(map(str, row)) for row in [headings, *rows])


def xlsx(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def rewritten(data, name, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {each: archive.read(each).decode() for each in archive.namelist()}
    return zipped(parts | {name: change(parts.get(name, ""))})


def ods_cell(value, more=""):
    if value == "":
        return f"<table:table-cell {more}/>"
    kind = {bool: "boolean", str: "string"}.get(type(value), "float")
    stated = {"boolean": f'office:boolean-value="{str(value).lower()}"', "string": ""}
    stated = stated.get(kind, f'office:value="{value}"')
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f'<table:table-cell office:value-type="{kind}" {stated} {more}>{text}</table:table-cell>'


def ods(rows, more=""):
    """It ends as LibreOffice's do, with empty cells to the sheet's far corner."""
    rest = ods_cell("", 'table:number-columns-repeated="16000"')
    body = "".join(
        f"<table:table-row>{''.join(map(ods_cell, row))}{rest}</table:table-row>" for row in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Sales">{body}{more}'
        f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table-row>'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def merged(rows, *ranges):
    book, file = openpyxl.load_workbook(io.BytesIO(xlsx(S=rows))), io.BytesIO()
    for cells in ranges:
        book.active.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def cell(page, text):
    return page.attribute("name", f'td input[value="{text}"]')


def tick(page, text):
    return page.attribute("name", f'tr:has(input[value="{text}"]) [type=checkbox]')


def asked(page):
    return page.all(".question.open legend, .question.open > label")


class Importer(Fundraiser):
    def preview(self, sheet):
        sent = {"pasted": sheet} if isinstance(sheet, str) else {"file": (io.BytesIO(sheet), "x")}
        return self.host.press(f"{self.path}/card", "import", **sent)

    def answer(self, page, *answers):
        """The open questions in turn: part of an option's words, or what to type."""
        typed = {}
        for question, answer in zip(page.select(".question.open"), answers, strict=True):
            controls = [each.attrs for each in question.css("input")]
            options = [each["value"] for each in controls if each.get("type") == "radio"]
            chosen = next(each for each in options if answer in each) if options else answer
            typed[controls[0]["name"]] = chosen
        return self.host.send(page.form("answers", **typed))

    def confirm(self, page, **typed):
        return self.host.send(page.form("confirm", **typed))

    def bring_in(self, sheet, *answers):
        page = self.preview(sheet)
        page = self.answer(page, *answers) if answers else page
        assert self.confirm(page).status == 200
        return page

    def exported(self):
        return self.host.client.get(f"{self.path}/card.csv").data

    def column(self, name):
        return [[getattr(horse, name) for horse in race.horses] for race in self.card.races]
