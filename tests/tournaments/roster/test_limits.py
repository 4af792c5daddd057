"""What a list may cost to read, and that real lists stay well inside it."""

import struct
import sys
import unicodedata
from datetime import date

import pytest

from tests.rig.hostile_files import LISTS, MARKS, shared_everywhere, workbook_with
from tests.tournaments.roster.lists import names, people, read
from tests.tournaments.roster.test_workbooks import archive, parts_of, workbook
from tournaments.roster import UnreadableRoster
from tournaments.roster.limited import Catalogue, read_within_limits, readers
from tournaments.roster.rows import tidy

ONE_NAME = '<row><c t="inlineStr"><is><t>Anna</t></is></c></row>'


@pytest.mark.parametrize("case", LISTS, ids=lambda case: case.name)
def test_a_hostile_list_is_refused_with_its_cause(case):
    try:
        said = read(case.make()).problems[0]
    except UnreadableRoster as error:
        said = str(error)
    assert case.cause in said


def test_only_a_cell_that_could_be_a_value_is_normalised():
    assert tidy("a" + MARKS * 2) == "a\u0316\u0316\u0315\u0315"
    assert tidy("a" + MARKS * 1000) == "a" + MARKS * 1000


def test_a_long_note_beside_a_name_does_no_harm():
    assert names(f"Name;Notes\nAnna;a{MARKS * 30_000}") == ["Anna"]


def test_the_names_of_one_long_line_are_each_normalised():
    everyone = [f"Zoë {number}" for number in range(100)]
    assert names(unicodedata.normalize("NFD", ", ".join(everyone))) == everyone


def test_a_consent_text_may_be_shared_by_every_row():
    assert read(shared_everywhere("I agree. " * 200, 5000, 1)).titles[0].startswith("I agree.")


def test_a_row_may_be_formatted_to_excels_last_column():
    assert names(workbook_with(f"<row>{'<c/>' * 16_384}</row>{ONE_NAME}")) == ["Anna"]


def test_a_date_is_not_taken_for_a_seed():
    assert people(workbook(List=[["Anna", date(1900, 1, 5)]])) == [("Anna", None, None)]


@pytest.mark.parametrize(
    "name", ["xl/calcChain.xml", "xl/pivotCache/pivotCacheRecords1.xml", "xl/media/image1.svg"]
)
def test_a_part_that_is_never_read_does_not_count(name):
    large = "<!DOCTYPE a><a>" + "<b/>" * 300_000 + "</a>"
    assert names(archive(parts_of(workbook_with(ONE_NAME)) | {name: large})) == ["Anna"]


def test_a_workbook_of_too_many_parts_is_refused():
    with pytest.raises(UnreadableRoster, match="more than 2000 parts"):
        read(archive({f"xl/{number}": "" for number in range(2001)}))


@pytest.mark.process
def test_a_reading_that_overruns_is_refused_with_the_limit(monkeypatch):
    monkeypatch.setattr(readers, "seconds", 0)
    with pytest.raises(UnreadableRoster, match="takes over 0 seconds"):
        read_within_limits(b"Anna")


@pytest.mark.process
def test_a_reading_that_needs_too_much_memory_is_refused_and_not_called_damaged(monkeypatch):
    monkeypatch.setattr(readers, "megabytes", 40)
    data = workbook_with(ONE_NAME + " " * 15_000_000)
    if sys.platform == "linux":
        with pytest.raises(UnreadableRoster, match="needs over 40 MB"):
            read_within_limits(data)
    else:
        assert read_within_limits(data).entrants[0].name == "Anna"


@pytest.mark.process
def test_the_child_words_its_problems_in_the_language_asked_for(tmp_path):
    english, german = b"The name is missing.", b"Der Name fehlt."
    head = struct.pack("<7I", 0x950412DE, 0, 1, 28, 36, 0, 0)
    places = struct.pack("<4I", len(english), 44, len(german), 45 + len(english))
    (folder := tmp_path / "de" / "LC_MESSAGES").mkdir(parents=True)
    (folder / "django.mo").write_bytes(head + places + english + b"\0" + german + b"\0")
    reading = read_within_limits(b"Name;Seed\n;1", Catalogue(tmp_path, "de"))
    assert reading.problems == ["Row 2: Der Name fehlt."]
