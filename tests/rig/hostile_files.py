"""Small files that once cost minutes or gigabytes to read, each with its refusal."""

import json
from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

SHEET, STYLES, BOOK = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"
STRINGS = "xl/sharedStrings.xml"
MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
MARKS = "\u0315\u0316"  # in the wrong order, so that normalising has to sort them


class Hostile(NamedTuple):
    name: str
    make: Callable[[], bytes]
    cause: str  # words of its refusal


def workbook_with(rows: str = "", strings: str = "", **inside: str) -> bytes:
    """Return a workbook with this XML as its rows and shared strings.

    A further keyword names an element of the styles or the book, and gives XML to add to it.
    """
    plain, packed = BytesIO(), BytesIO()
    Workbook().save(plain)
    with ZipFile(plain) as source:
        parts = {name: source.read(name).decode() for name in source.namelist()}
    parts[SHEET] = f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>"
    parts[STRINGS] = f"<sst {MAIN}>{strings}</sst>"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    inside["Types"] = f'<Override PartName="/{STRINGS}" ContentType="{kind}"/>'
    for tag, more in inside.items():
        for name in (STYLES, BOOK, "[Content_Types].xml"):
            parts[name] = parts[name].replace(f"</{tag}>", f"{more}</{tag}>")
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()


def shared_everywhere(text: str, rows: int, columns: int) -> bytes:
    row = "<row>" + '<c t="s"><v>0</v></c>' * columns + "</row>"
    return workbook_with(row * rows, f"<si><t>{text}</t></si>")


def one_sheet_many_times(times: int) -> bytes:
    rows = ("<row>" + "<c/>" * 100 + "</row>") * 200
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    sheet = f'<sheet xmlns:r="{relations}" name="Again" sheetId="2" r:id="rId1"/>'
    return workbook_with(rows, sheets=sheet * times)


def record_with(pack: str = "", moves: str = "") -> bytes:
    pack = pack or " ".join(rank + suit for rank in "23456789TJQKA" for suit in "CDHS")
    rounds = [{"dealer": 0, "pack": pack, "moves": moves}]
    record = {"format": "goboom/1", "rules": {"game": "classic"}, "players": ["Ann", "Ben"]}
    return json.dumps(record | {"rounds": rounds}).encode()


def _lines(line: str, count: int) -> bytes:
    return f"{line}\n".encode() * count


LISTS = [
    Hostile("combining marks", lambda: _lines("a" + MARKS * 30_000, 15), "longer than 40"),
    Hostile("short runs of marks", lambda: _lines("a" + MARKS * 149, 3400), "longer than 40"),
    Hostile("carriage returns", lambda: b"\r" * 2_000_000, "empty"),
    Hostile("one long quotation", lambda: b'"' + b"a" * 2_000_000 + b'"', "longer than 40"),
    Hostile("a million columns", lambda: b"name," + b"a," * 1_000_000, "256 columns"),
    Hostile(
        "one shared string",
        lambda: shared_everywhere("a " * 16_000, 4000, 20),
        "million characters",
    ),
    Hostile(
        "a row of empty cells",
        lambda: workbook_with("<row>" + "<c/>" * 3_900_000 + "</row>"),
        "16384 cells",
    ),
    Hostile(
        "rows of empty cells",
        lambda: workbook_with(("<row>" + "<c/>" * 1000 + "</row>") * 3900),
        "too many cells",
    ),
    Hostile("styles", lambda: workbook_with(cellXfs="<xf/>" * 3_000_000), "styles"),
    Hostile("one sheet many times", lambda: one_sheet_many_times(900), "damaged"),
]

RECORDS = [
    Hostile("empty objects", lambda: b'{"a":[' + b"{}," * 20_000_000 + b"{}]}", "values"),
    Hostile("empty lists", lambda: b'{"a":[' + b"[]," * 20_000_000 + b"[]]}", "values"),
    Hostile(
        "keys", lambda: b"{" + b",".join(b'"%d":0' % n for n in range(5_000_000)) + b"}", "values"
    ),
    Hostile("one text", lambda: '{"a":"\U0001f0cf'.encode() + b"a" * 60_000_000, "characters"),
    Hostile("long numbers", lambda: b'{"a":[' + (b"9" * 4000 + b",") * 15_000, "characters"),
    Hostile("a long pack", lambda: record_with(pack="2C " * 10_000_000), "cards"),
    Hostile("a long round", lambda: record_with(moves="2C " * 10_000_000), "round 1, move"),
]
