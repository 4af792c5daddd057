"""Telling a list's encoding."""

import pytest

from tests.tournaments.roster.lists import names, read
from tournaments.roster import MOST_BYTES, UnreadableRoster

LISTS = {
    "ascii": ["Anna", "Bo Lind"],
    "western": ["Zoë", "Inés Muñoz", "Jürgen Groß", "D’Arcy"],
    "polish": ["Łukasz", "Żaneta Wójcik"],
    "cyrillic": ["Иван", "Ольга Петрова"],
    "chinese": ["王伟", "李娜", "张一", "欧阳修"],
    "emoji": ["🦊", "Bo 🎲", "Anna ❤️"],
}
UNMARKED = [("", name) for name in ("utf-8", "utf-16-le", "utf-16-be")]
MARKED = [("\ufeff", n) for n in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")]


@pytest.mark.parametrize("alphabet", LISTS)
@pytest.mark.parametrize(("mark", "encoding"), UNMARKED + MARKED)
def test_unicode_is_read_in_any_alphabet_and_named_as_it_is_offered(alphabet, mark, encoding):
    data = (mark + "\r\n".join(LISTS[alphabet])).encode(encoding)
    assert names(data) == LISTS[alphabet]
    assert (read(data).encoding, read(data).warnings) == (encoding, [])


@pytest.mark.parametrize("name", ["René", "Nicolò", "Åsa", "JOSÉ", "Œuvre Šimon", "Þór"])
def test_a_single_name_in_windows_1252_keeps_its_spelling(name):
    assert names(name.encode("cp1252")) == [name]


@pytest.mark.parametrize(("mark", "encoding"), MARKED)
def test_a_byte_order_mark_wins_over_a_chosen_encoding(mark, encoding):
    assert names(f"{mark}Łucja".encode(encoding), encoding="cp1251") == ["Łucja"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Šťastný", "cp1250"), ("Ольга", "cp1251"), ("Jürgen", "cp850"), ("François", "mac-roman")],
)
def test_another_code_page_gets_as_far_as_the_choice_of_encoding(name, encoding):
    data = f"{name}\n".encode(encoding)
    assert "choose another encoding" in read(data).warnings[0]
    assert names(data, encoding=encoding) == [name]


@pytest.mark.parametrize("end", ["\x1a", "\x00"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le", "utf-32"])
def test_an_old_programs_end_of_file_mark_is_dropped(end, encoding):
    assert names(f"Inés Muñoz\n{end}".encode(encoding)) == ["Inés Muñoz"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_only_accent_may_come_at_the_end_of_the_largest_file(encoding):
    rows = "".join(f"Child {number};{'x' * 500}\n" for number in range(4090))
    data = f"Name;Note\n{rows}Zoë;\n".encode(encoding)
    assert 0.99 * MOST_BYTES < len(data) <= MOST_BYTES
    assert names(data)[-1] == "Zoë"


def test_a_list_with_a_word_processors_line_breaks_and_no_accent_gets_no_warning():
    assert (names("Anna\vBo"), read("Anna\vBo").warnings) == (["Anna", "Bo"], [])


def test_choosing_an_encoding_does_not_make_a_list_of_other_bytes():
    with pytest.raises(UnreadableRoster, match="not text"):
        read(bytes(range(256)), encoding="cp1250")


def test_utf_16_too_short_to_be_told_is_read_once_it_is_chosen():
    data = "Bo".encode("utf-16-le")
    with pytest.raises(UnreadableRoster, match="not text"):
        read(data)
    assert names(data, encoding="utf-16-le") == ["Bo"]


def test_a_stray_byte_in_a_marked_file_spoils_only_its_own_row():
    reading = read("\ufeffZoë Lind\n".encode() + "José Ray\n".encode("cp1252"))
    assert [entry.name for entry in reading.entrants] == ["Zoë Lind"]
    assert reading.problems[0].startswith("Row 2")


def test_one_control_character_is_named_by_its_row_once_the_encoding_is_known():
    reading = read(b"Ann Lee\nBob\x01 Ray\nCy Dee\n", encoding="utf-8")
    assert reading.problems[0].startswith("Row 2")
