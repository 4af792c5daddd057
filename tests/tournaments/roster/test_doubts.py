"""Lists that are easily misread: each is read rightly, or has a warning."""

import pytest

from tests.tournaments.roster.lists import names, people, read

BOTH = ["Tova Wren", "Ilan Frost"]


@pytest.mark.parametrize(
    ("title", "yes", "no"),
    [
        ("Refunded", "0.00", "5.00"),
        ("Refunded", "£0.00", "£5.00"),
        ("Cancelled at", "0000-00-00", "2027-01-04"),
        ("Approval Status", "approved", "denied"),
        ("State", "confirmed", "cancelled"),
        ("Signed up?", "Yes", "No"),
        ("Can we count you in?", "Yes", "No"),
        ("Angemeldet", "ja", "nein"),
        ("Inscrit", "Oui", "Non"),
    ],
)
def test_only_whoever_is_not_coming_is_left_out(title, yes, no):
    text = f"Name;{title}\nTova Wren;{yes}\nIlan Frost;{no}"
    assert (names(text), read(text).notes) == (["Tova Wren"], [])


@pytest.mark.parametrize(
    ("title", "first", "second"),
    [
        ("State", "NE", "OK"),
        ("State", "Nebraska", "Texas"),
        ("Attendance", "95%", "0"),
        ("Signed up", "2027-01-04", "2027-01-05"),
        ("Form signed?", "Yes", "No"),
        ("City", "New York", "San Diego"),
        ("Parent", "Dana Wren", "Noa Frost"),
        ("Team", "Red Dragons", "Blue Jays"),
        ("Invited as", "Required Attendee", "Optional Attendee"),
        ("Meal", "Veggie Burger", "Veggie Burger"),
    ],
)
def test_an_ordinary_column_changes_nothing(title, first, second):
    text = f"Name;{title}\nTova Wren;{first}\nIlan Frost;{second}"
    assert (names(text), read(text).warnings) == (BOTH, [])


def test_a_refusal_on_a_single_line_is_only_that_persons():
    assert names("Tova Wren, Mira Stone (not coming), Ilan Frost") == BOTH


def test_a_no_under_a_word_for_agreeing_is_pointed_out():
    assert "may say who is not coming" in read("Name,Registered\nAl,yes\nBo,no").warnings[0]


def test_a_later_refusal_from_the_same_name_and_address_counts():
    text = "Name,Email,Coming?\nAl,a@example.org,Yes\nBo,a@example.org,Yes\nal,A@example.org,No"
    assert names(text) == ["Bo"]
    assert read(text).left_out[0] == (2, "Al", "They answered again in row 4.", False)
    assert names(text, keep=[2]) == ["Bo", "Al"]


@pytest.mark.parametrize(
    ("rows", "out", "kept"),
    [("Al,,Yes\nAl,,No", 3, 2), ("Al,a@example.org,No\nAl,a@example.org,Yes", 2, 3)],
)
def test_a_name_that_is_both_read_and_left_out_is_pointed_out(rows, out, kept):
    assert read(f"Name,Email,Coming?\n{rows}").notes == [
        f"Row {out} is left out, but “Al” is still read from row {kept}."
    ]


@pytest.mark.parametrize("title", ["Teammate", "Additional attendees", "Plus one"])
def test_an_unread_column_of_names_is_pointed_out_and_can_be_chosen(title):
    text = f"Name,{title}\nTova Wren,Mira van Stone\nIlan Frost,"
    (warning,) = read(text).warnings
    assert f"Column 2 (“{title}”) seems to hold names of people" in warning
    assert names(text, columns={"name": 1}) == ["Mira van Stone", "Ilan Frost"]


def test_a_column_chosen_as_advised_may_have_gaps():
    text = "Name,Email,Guest name\nDana Wren,d@example.org,Tova Wren\nIlan Frost,i@example.org,"
    assert names(text, columns={"name": 2, "email": 1}) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Your name,Who are you signing up?\nDana Wren,Tova Wren\nNoa Frost,Ilan Frost",
        "Name,Status,Billing Name\n#1001,paid,Tova Wren\n#1002,paid,Ilan Frost",
        'Name,Class\n"Tova Wren\nIlan Frost",5a',
        "Name,Class\nTova Wren/Ilan Frost,5a",
        "Name,Class\nTova Wren en Ilan Frost,5a",
    ],
)
def test_the_players_are_found_with_a_warning(text):
    assert (names(text), len(read(text).warnings)) == (BOTH, 1)


@pytest.mark.parametrize(
    ("cells", "count", "warnings"),
    [
        (["Tova Wren, Ilan Wren"], 2, 1),
        (["Tova Wren, Ilan Frost"], 1, 1),
        (["Tova/Ilan"], 1, 1),
        (["García López, Ana María", "Lind, Bo"], 2, 0),
        (["Tova Wren (she/her)", "Tova\nWren", "Martin King, Jr."], 3, 0),
    ],
)
def test_a_comma_or_slash_parts_names_only_beyond_doubt(cells, count, warnings):
    reading = read("Name;Class\n" + "\n".join(f'"{cell}";5a' for cell in cells))
    assert (len(reading.entrants), len(reading.warnings)) == (count, warnings)


@pytest.mark.parametrize(
    "label",
    [
        "Maximale Punktzahl",
        "Klassendurchschnitt",
        "Avg.",
        "Std Dev",
        "High score",
        "Number of pupils: 2",
        "Page 1 of 1",
    ],
)
def test_a_summary_is_left_out(label):
    assert names(f"Élève;Devoir 1\n{label};7\nTova Wren;9\nIlan Frost;5") == BOTH


@pytest.mark.parametrize("name", ["Reserves: 2", "Printed on 12/12/2026", "#1001"])
def test_a_name_that_is_unlike_one_is_pointed_out(name):
    (warning,) = read(f"Name;Class\nTova Wren;5a\nDev Page;5a\n{name};").warnings
    assert warning == f"Row 4: “{name}” does not look like a name. Check that it is somebody."


@pytest.mark.parametrize("titles", ["Apellido 1;Apellido 2", "Primer apellido;Segundo apellido"])
def test_a_second_surname_is_part_of_the_name(titles):
    text = f"Nombre;{titles}\nAna;García;López\nLuis;Pérez;"
    assert names(text) == ["Ana García López", "Luis Pérez"]


@pytest.mark.parametrize("first", ["", "t@example.org"])
def test_a_second_address_stands_in_for_a_missing_first(first):
    text = f"Name,E-mail 1 - Value,E-mail 2 - Value\nTova,{first},\nIlan,,i@example.org"
    assert people(text) == [("Tova", first or None, None), ("Ilan", "i@example.org", None)]


def test_a_surveys_second_row_of_titles_completes_its_header():
    text = (
        "ID,Email Address,First Name,Last Name,Contact information,,Are you coming?\n"
        ",,,,Name,Email Address,Response\n"
        "111,,,,Tova Wren,t@example.org,Yes\n112,,,,Ilan Frost,i@example.org,No"
    )
    assert (people(text), read(text).notes) == ([("Tova Wren", "t@example.org", None)], [])
