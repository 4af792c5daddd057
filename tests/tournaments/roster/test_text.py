"""Encodings, separators and plain lists."""

import pytest

from tests.tournaments.roster.lists import names, people, read
from tournaments.roster import MOST_BYTES, MOST_ROWS, UnreadableRoster


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_any_usual_encoding_separator_and_line_end_reads_alike(encoding, separator, end):
    text = "Name,Seed\nInés Muñoz,2\nMary Ann,\n".replace(",", separator).replace("\n", end)
    assert people(text.encode(encoding)) == [("Inés Muñoz", None, 2), ("Mary Ann", None, None)]


def test_the_fallback_encoding_is_announced_and_can_be_overridden():
    data = "Łukasz\n".encode("cp1250")
    assert read(data).encoding == "cp1252"
    assert "Windows-1252" in read(data).warnings[0]
    assert names(data, encoding="windows-1250") == ["Łukasz"]
    assert "Choose another encoding" in read(data, encoding="utf-8").problems[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Müller, Anna\nLind, Bo", ["Müller, Anna", "Lind, Bo"]),
        ("Name\nMüller,Anna\nLind,Bo", ["Müller,Anna", "Lind,Bo"]),
        ('"Lind, Bo"\n"Big" Al', ["Lind, Bo", '"Big" Al']),
        ("Anna, Bo Lind, Cleo", ["Anna", "Bo Lind", "Cleo"]),
        ("Anna;;\nBo;;", ["Anna", "Bo"]),
        ("sep=;\nName;Club\nLind, Bo;X", ["Lind, Bo"]),
        ("| Name | Seed |\n|---|---|\n| Bo | 1 |", ["Bo"]),
        ("Friday, who is in\n1. Anna\n2)Bo\n3 - Cleo\n4.", ["Anna", "Bo", "Cleo"]),
        ("- Anna\n• \u2060Bo\n* Cleo", ["Anna", "Bo", "Cleo"]),
        ("```\nAnna\nBo\n```", ["Anna", "Bo"]),
        ("1. Anna, 2\n2. Bo, 1\n3.", ["Anna", "Bo"]),
        ("Anna <a@x.org>; Bo <b@x.org>", ["Anna", "Bo"]),
        ("# from the chat\nAnna\nNimi\nChild", ["Anna", "Nimi", "Child"]),
        ("1 Anna\n2 Bo", ["Anna", "Bo"]),
        ("1.\tAnna\n2.\tBo", ["Anna", "Bo"]),
        ("50 Cent\nAnna\nBo", ["50 Cent", "Anna", "Bo"]),
        ("Coming tonight:\nAnna\nBo", ["Anna", "Bo"]),
    ],
)
def test_typed_lists_give_their_names(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    "text",
    ["Bo Lind <bo@x.org>\nAnna", "Bo Lind, bo@x.org\nAnna", "1. Bo Lind - bo@x.org\n2. Anna"],
)
def test_an_address_after_a_name_is_set_apart(text):
    assert people(text) == [("Bo Lind", "bo@x.org", None), ("Anna", None, None)]


def test_a_list_may_have_just_the_most_rows():
    rows = "".join(f"Child {number}\n" for number in range(MOST_ROWS))
    assert len(names("Name\n" + rows)) == 5000
    with pytest.raises(UnreadableRoster, match="more than 5000 rows"):
        read(rows + "One more")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"a" * (MOST_BYTES + 1), "larger than 2 MB", id="huge"),
        (b" \r\n\n", "empty"),
        (b";;\n;;\n", "empty"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old \.xls"),
        (b"{\\rtf1 Anna}", "formatted text"),
        (bytes(range(64)), "not text"),
        (b'Name,Note\nAnna,"late\nBo,\n', "Row 2 opens a quotation mark"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(data, cause):
    with pytest.raises(UnreadableRoster, match=cause):
        read(data)
