"""Whose name and address a row gives, in lists as other programs export them."""

import pytest

from tests.tournaments.roster.lists import EXAMPLES, names, people, read
from tournaments.roster import FIELDS, MOST_ROWS, Entry, UnreadableRoster

TOVA, ILAN = "tova@example.org", "ilan@example.org"
BOTH = ["Tova Wren", "Ilan Frost"]


@pytest.mark.parametrize(
    "header",
    [
        "Legal Forename;Legal Surname",
        "Preferred first name;Surname (legal)",
        "Forename;Surname at birth",
        "First name as on passport;Last name",
        "Student First Name;Student Last Name",
        "PlayerFirstName;PlayerLastName",
        "Child's first name;Family name",
        "Vorname des Kindes;Nachname des Kindes",
        "Vorname;Nachname laut Ausweis",
        "Prénom de l'élève;Nom de l'élève",
        "Prénom usuel;Nom de famille",
        "Nombre del alumno;Apellidos del alumno",
        "Nombre;Apellido 1",
        "Nome dell'alunno;Cognome dell'alunno",
        "Imię dziecka;Nazwisko dziecka",
        "Barnets förnamn;Barnets efternamn",
    ],
)
def test_a_title_may_have_a_qualifier(header):
    assert names(f"Class;{header}\n5B;Tova;Wren\n6A;Ilan;Frost") == BOTH


@pytest.mark.parametrize(
    "title",
    [
        "Forename Surname",
        "Name (first and last)",
        "Rider name",
        "Name of child (as on the school register)",
        "Name of the child attending the event",
        "Nom et prénom de l'enfant",
        "Who is playing?",
    ],
)
def test_a_whole_name_may_have_a_qualifier(title):
    assert names(f"House;{title}\nRed;Tova Wren\nBlue;Ilan Frost") == BOTH


def test_a_preferred_half_is_taken_and_the_other_pointed_out():
    reading = read("Legal Forename,Preferred Forename,Surname\nTovah,Tova,Wren")
    assert [entry.name for entry in reading.entrants] == ["Tova Wren"]
    assert "Column 1 (“Legal Forename”) holds names too" in reading.warnings[0]


def test_an_address_and_a_seed_may_have_a_qualifier():
    text = f"Name,Email opt-in,Home e-mail,Tournament seed\nTova Wren,yes,{TOVA},4"
    assert people(text) == [("Tova Wren", TOVA, 4)]
    assert people("Name (max 20 letters),Seed (top 8)\nBo,2") == [("Bo", None, 2)]


@pytest.mark.parametrize(
    ("header", "row", "is_in_doubt"),
    [
        ("Your name;Child's name", "Dana Wren;Tova Wren", True),
        ("Name;Child", "Dana Wren;Tova Wren", True),
        ("Name;Who will be playing?", "Dana Wren;Tova Wren", True),
        ("First Name;Last Name;Attendee first name;Attendee last name", "Dana;Ash;Tova;Wren", True),
        ("Name;Name des Kindes", "Dana Wren;Tova Wren", True),
        ("Nom;Prénom;Joueur", "Wren;Dana;Tova Wren", True),
        ("Nombre;Nombre del jugador", "Dana Wren;Tova Wren", True),
        ("Name (parent);Name (child)", "Dana Wren;Tova Wren", False),
        ("Parent/Guardian name;Name", "Dana Wren;Tova Wren", False),
        ("Buyer first name;Buyer last name;First name;Last name", "Dana;Ash;Tova;Wren", False),
        ("Contact 1 Name;First;Last;Contact 2 Name", "Dana Wren;Tova;Wren;Al Wren", False),
        ("Name of child's teacher;Pupil", "Dana Ash;Tova Wren", False),
        ("Naam ouder;Naam kind", "Dana Wren;Tova Wren", False),
        ("Name;Player", "Tova Wren;yes", False),
        ("Name;Participant", "Tova Wren;New player", False),
        ("Name;Player", "Tova Wren;Beginner", True),
        ("Name;Member", "Tova Wren;Since May", False),
        ("Name;Nickname", "Tova Wren;Tiger", False),
        ("Name;Children", "Tova Wren;2", False),
        ("Name;Player's team name", "Tova Wren;Red Kites", False),
        ("Name;Name of a player to sit with", "Tova Wren;Ilan Frost", True),
        ("Name;Partner", "Tova Wren;Ilan Frost", True),
    ],
)
def test_the_players_name_is_taken_and_a_rival_column_is_pointed_out(header, row, is_in_doubt):
    text = f"{header}\n{row}"
    assert names(text) == ["Tova Wren"]
    warnings = [one for one in read(text).warnings if "who is a child" not in one]
    assert ["holds names too" in one for one in warnings] == [True] * is_in_doubt


def test_the_rival_column_can_be_chosen():
    reading = read(
        EXAMPLES.joinpath("parent-and-player.csv").read_bytes(), columns={"first": 1, "last": 2}
    )
    assert (reading.entrants[0].name, reading.warnings) == ("Dana Wren", [])


@pytest.mark.parametrize(
    "text",
    [
        "Name,Full name of the player\n,Tova Wren\n,Ilan Frost",
        "First name,Last name,Display name\n,,Tova Wren\n,,Ilan Frost",
        "ID,Name,Tell us about yourself\n1,,Tova Wren\n2,,Ilan Frost",
        "Name,Team name,Nickname\n,Reds,Tova Wren\n,Blues,Ilan Frost",
        "ID;E-Mail;Name;Wie heißt du?\n1;anonymous;;Tova Wren\n2;anonymous;;Ilan Frost",
        "Name,Your name\nTova Wren,\n,Ilan Frost",
        "Name,Name\nTova Wren,\n,Ilan Frost",
        "Full name,First name,Last name\nTova Wren,,\n,Ilan,Frost",
        "Your name,Child's name\nDana Wren,Tova Wren\nIlan Frost,",
    ],
)
def test_an_empty_name_is_made_up_from_another_column(text):
    assert names(text) == BOTH


def test_a_name_from_elsewhere_is_announced_and_is_never_a_parents():
    assert "“Bo” is taken from elsewhere" in read("Name,Nickname\nAl,\n,Bo").warnings[0]
    reading = read("Name,Parent's name\nAl,Eva\n,Dana")
    assert reading.warnings == ["Row 3: “Dana” has no name and is left out."]


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Player 2\nTova Wren,Ilan Frost",
        "Team,Player A,Player B,Player C\nReds,Tova Wren,Ilan Frost,n/a",
        "Bo.,White,Result,Black\n1,Tova Wren,1-0,Ilan Frost",
        "Parent name,Child 1 name,Child 2 name\nDana Wren,Tova Wren,\nOmar Frost,,Ilan Frost",
        "Your name,First child,Second child\nDana Wren,Tova Wren,Ilan Frost",
        "Vorname 1;Nachname 1;Vorname 2;Nachname 2\nTova;Wren;Ilan;Frost",
        "Pair,Player one,Player two\n1,Tova Wren,Ilan Frost",
        "Team,Captain,Member 2\nReds,Tova Wren,Ilan Frost",
        "Name (player 1),Name (player 2)\nTova Wren,Ilan Frost",
        "Joueur 1;Joueur 2\nTova Wren;Ilan Frost",
        "Name,Age,Name,Age\nTova Wren,9,Ilan Frost,8",
        "Name,Guest 1 name,Guest 2 name\nTova Wren,Ilan Frost,Tova Wren",
        "Name\nTova Wren & Ilan Frost",
        'Team,Players\nReds,"Tova Wren, Ilan Frost"',
        "Tova Wren und Ilan Frost",
    ],
)
def test_everybody_in_a_row_is_read_unless_one_is_asked_for(text):
    assert names(text) == BOTH
    assert read(text).has_several
    assert read(text).warnings
    rows = [entry.row for entry in read(text, one_per_row=True).entrants]
    assert len(rows) == len(set(rows)) > 0


def test_a_family_shares_its_surname_and_address_but_no_seed():
    text = f"Surname,Email,Seed,Child 1 forename,Child 2 forename\nWren,{TOVA},1,Tova,Bo\nAsh,,,Al"
    assert people(text) == [("Tova Wren", TOVA, 1), ("Bo Wren", TOVA, None), ("Al Ash", None, None)]


def test_each_of_a_row_has_their_own_address_and_seed():
    text = f"Name 1,Email 1,Seed 1,Name 2,Email 2,Seed 2\nTova,{TOVA},2,Ilan,{ILAN},1"
    assert people(text) == [("Tova", TOVA, 2), ("Ilan", ILAN, 1)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Prénom 1;Prénom 2;Nom\nTova;Marie;Wren", "Tova Wren"),
        ("Nombre;Apellido 1;Apellido 2\nInés;Sol;Ruiz", "Inés Sol Ruiz"),
        ("Name,Parent 1 name,Parent 2 name\nBo,Dana,Omar", "Bo"),
        ("Name,Round 1,Round 2\nBo,won,lost", "Bo"),
        ("Name,Black\nBo,x", "Bo"),
        ("Name\nJosé Ortega y Gasset", "José Ortega y Gasset"),
        ("Names\nLind, Bo", "Lind, Bo"),
    ],
)
def test_one_person_is_not_taken_for_several(text, name):
    assert names(text) == [name]
    assert not any("More people" in warning for warning in read(text).warnings)


def test_a_name_that_may_be_two_is_pointed_out():
    reading = read("Name\nTova & Ilan Wren")
    assert reading.warnings == [
        "Row 2: “Tova & Ilan Wren” may be several people, but is one entrant."
    ]


def test_people_count_towards_the_limit_however_few_the_rows():
    rows = "Al,Bo\n" * (MOST_ROWS // 2)
    assert len(names(f"Player 1,Player 2\n{rows}")) == MOST_ROWS
    with pytest.raises(UnreadableRoster, match="more than 5000 entrants"):
        read(f"Player 1,Player 2\n{rows}Cy,")


@pytest.mark.parametrize(
    "text",
    [
        f"Tova Wren, tovaw\nMira Stone, mira_s\nIlan Frost, {ILAN}",
        f"Tova Wren\t07700 900123\nMira Stone\t-\nIlan Frost\t{ILAN}",
        f"Tova Wren @tova\nMira Stone (mira99)\nIlan Frost <{ILAN}>",
        f"1. Tova Wren - +44 7700 900123\n2. Mira Stone\n3. Ilan Frost - {ILAN}",
        f"Name,Email or phone\nTova Wren,07700 900123\nMira Stone,\nIlan Frost,{ILAN}",
        f"Name;Kontakt\nTova Wren;über die Mutter\nMira Stone;\nIlan Frost;{ILAN}",
    ],
)
def test_a_second_value_that_is_no_address_is_passed_over_with_a_warning(text):
    assert people(text) == [
        ("Tova Wren", None, None),
        ("Mira Stone", None, None),
        ("Ilan Frost", ILAN, None),
    ]
    assert any("is no e-mail address" in warning for warning in read(text).warnings)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tova Wren, tovaw\nIlan Frost, ilanf", BOTH),
        ("Tova Wren, TovaW\nIlan Frost, Year 6", BOTH),
        ("Tova,tovaw\nIlan,ilan99", ["Tova", "Ilan"]),
        ("tova,wren\nilan,frost", ["tova wren", "ilan frost"]),
        ("van der Berg, Jan\nLind, bo\nKim, No", ["van der Berg, Jan", "Lind, bo", "Kim, No"]),
        ("Tova Wren (5B)\nAnna (2)", ["Tova Wren (5B)", "Anna (2)"]),
    ],
)
def test_a_username_is_no_part_of_a_name(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *(
            f'Name,Email\nTova Wren,"{TOVA}{mark}{ILAN}"'
            for mark in (", ", ";", " / ", "\n", " or ")
        ),
        f'Name,Email\nTova Wren,"Tova <{TOVA}>, Ilan <{ILAN}>"',
        f"Tova Wren {TOVA} {ILAN}",
        f"Tova Wren - {TOVA} / {ILAN}",
    ],
)
def test_the_first_of_several_addresses_is_taken_with_a_warning(text):
    assert people(text) == [("Tova Wren", TOVA, None)]
    assert f"has several addresses. “{TOVA}” is taken." in read(text).warnings[-1]


def test_a_semicolon_between_addresses_does_not_separate_columns():
    text = f"Tova Wren, {TOVA}; {ILAN}\nIlan Frost, {ILAN}"
    assert people(text) == [("Tova Wren", TOVA, None), ("Ilan Frost", ILAN, None)]


def test_the_players_own_address_comes_before_a_parents():
    assert people(f"Name,Parent email,Email\nTova,{ILAN},{TOVA}") == [("Tova", TOVA, None)]
    assert people(f"Name,Email,Parent email\nTova,,{ILAN}") == [("Tova", ILAN, None)]


@pytest.mark.parametrize(
    ("title", "child", "adult"),
    [
        ("Child?", "yes", "no"),
        ("Child (Y/N)", "Y", "N"),
        ("Child? (tick if so)", "x", "no"),
        ("Child/Adult", "C", "A"),
        ("is_child", "1", "0"),
        ("Is the player a child?", "TRUE", "FALSE"),
        ("Under 18?", "Yes", "No"),
        ("U16", "✓", "no"),
        ("Junior", "x", "no"),
        ("Adult?", "no", "yes"),
        ("Are you over 18?", "No", "Yes"),
        ("Adult or child", "Child", "Adult"),
        ("Ticket Type", "Child (under 12)", "Adult"),
        ("Age group", "U12", "18+"),
        ("Kind?", "ja", "nein"),
        ("Minderjährig", "WAHR", "FALSCH"),
        ("Enfant ?", "oui", "non"),
        ("¿Menor de edad?", "sí", "no"),
        ("Barn", "ja", "nej"),
        ("Dziecko", "tak", "nie"),
        ("Ребёнок", "да", "нет"),
    ],
)
def test_children_are_read_from_their_column(title, child, adult):
    reading = read(f"Name;{title}\nTova Wren;{child}\nDana Wren;{adult}\nBo Lind;")
    assert [(entry.name, entry.child) for entry in reading.entrants] == [
        ("Tova Wren", True),
        ("Dana Wren", False),
        ("Bo Lind", None),
    ]
    assert (reading.extras, reading.warnings) == ({"child": 1}, [])


@pytest.mark.parametrize(
    "column",
    [
        "Bringing a child?\nyes\nno",
        "Children\n1\n0",
        "Child\n1\n2",
        "T-shirt\nChild\nAdult",
        "Type\nyes\nno",
    ],
)
def test_a_column_about_other_children_marks_nobody(column):
    title, first, second = column.split("\n")
    assert read(f"Name,{title}\nAl,{first}\nBo,{second}").extras == {}


def test_the_column_for_children_can_be_chosen_and_an_odd_value_is_named():
    reading = read("Name,Small\nAl,yes\nBo,nearly", extras={"child": 1})
    assert [entry.child for entry in reading.entrants] == [True, None]
    assert reading.warnings == ["Row 3: “nearly” does not say whether this is a child."]


@pytest.mark.parametrize(
    "file",
    sorted(set(EXAMPLES.iterdir()) - {EXAMPLES / "expected.json"}),
    ids=lambda file: file.name,
)
def test_choosing_what_was_guessed_reads_the_same(file):
    guessed = read(file.read_bytes())
    assert read(file.read_bytes(), columns=guessed.columns, header=guessed.header) == guessed


def test_a_program_that_knows_five_fields_meets_no_other():
    reading = read("Name,Child?,RSVP\nBo,,yes")
    assert FIELDS == ("name", "first", "last", "email", "seed")
    assert (reading.columns, reading.entrants) == ({"name": 0}, [Entry("Bo", None, None, 2)])


def test_the_second_of_a_row_never_gets_the_address_of_a_first_who_has_no_name():
    text = f"Name 1,Email 1,Name 2,Email 2\n,{TOVA},Ilan,{ILAN}"
    assert people(text) == [("Ilan", ILAN, None)]
