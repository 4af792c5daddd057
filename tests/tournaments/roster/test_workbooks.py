from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from tests.tournaments.roster.lists import names, people, read
from tournaments.roster import UnreadableRoster

SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book, file = Workbook(write_only=True), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def archive(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


def parts_of(data):
    with ZipFile(BytesIO(data)) as source:
        return {name: source.read(name) for name in source.namelist()}


def altered(change):
    parts = parts_of(workbook(List=[["Name"], ["Bo"]]))
    return archive(parts | {SHEET: change(parts[SHEET])})


def test_a_workbook_is_read_with_its_own_row_numbers():
    data = workbook(List=[["March"], [], [None, "Name", "Seed"], [None, "Дарья", 2.0]])
    assert people(data) == [("Дарья", None, 2)]
    assert (read(data).entrants[0].row, read(data).encoding) == (4, None)


def test_the_sheet_with_a_header_is_read_and_named():
    data = workbook(Notes=[["Bring cards"]], List=[["Name"], ["Bo"]])
    assert names(data) == ["Bo"]
    assert read(data).warnings == ["Only the sheet “List” is read."]


def test_a_formula_that_was_never_worked_out_does_not_lose_an_entrant():
    (problem,) = read(workbook(List=[["Name"], ["Bo"], ['="An"&"na"']])).problems
    assert problem.startswith("Row 3: ")


def test_a_zip_bomb_is_refused():
    bomb = altered(lambda xml: xml + b" " * 20_000_000)
    assert len(bomb) < 50_000
    with pytest.raises(UnreadableRoster, match="unpacks to more than 16 MB"):
        read(bomb)


def test_xml_entities_are_never_expanded():
    entity = b'<!DOCTYPE a [<!ENTITY e "Bo">]><worksheet'
    with pytest.raises(UnreadableRoster, match="damaged"):
        read(altered(lambda xml: xml.replace(b"<worksheet", entity)))


def test_a_row_far_down_the_sheet_is_refused_without_walking_there():
    with pytest.raises(UnreadableRoster, match="more than 5000 rows"):
        read(altered(lambda xml: xml.replace(b'<row r="2"', b'<row r="999999999"')))


def test_other_archives_are_refused_with_the_cause():
    for data, cause in [
        (workbook(List=[["Bo"]])[:900], "damaged"),
        (archive({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), "OpenDocument"),
        (archive({"word/document.xml": ""}), "not text or a workbook"),
    ]:
        with pytest.raises(UnreadableRoster, match=cause):
            read(data)
