"""Headers, columns, and the values in them."""

import pytest

from tests.tournaments.roster.lists import names, people, read


@pytest.mark.parametrize(
    "header",
    [
        "FIRST_NAME;LastName;E-Mail Address",
        "Vorname;Name;E-Mail-Adresse",
        "Prénom;Nom;Courriel",
        "Nombre;Apellidos;Correo electrónico",
        "Imię;Nazwisko;Mail",
        "Имя;Фамилия;Почта",
        "Player's first name *;Player's last name *;Username",
        "Name (First);Name (Last);Email",
    ],
)
def test_headers_are_known_in_many_languages(header):
    reading = read(f"{header}\nBo;Lind;bo@x.org")
    assert reading.columns == {"first": 0, "last": 1, "email": 2}
    assert [entry.name for entry in reading.entrants] == ["Bo Lind"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Team name,Parent's name,Name of the child who plays\nReds,Eva,Bo", "Bo"),
        ("First name,Full name\nBo,Bo Lind", "Bo Lind"),
        ("Voornaam;Tussenvoegsel;Achternaam\nJan;van der;Berg", "Jan van der Berg"),
        ("Players\n\nName,Seed\nBo,1\nName,Seed\nTotal,1", "Bo"),
        ("ID,Email,Name,Your name\n1,anonymous,,Bo", "Bo"),
        ("Zeitstempel,Wie heißt du?\n27.05.2026,Bo", "Bo"),
        ("Spieleabend\nSpieler\nBo", "Bo"),
        ("Tom,Seed", "Tom Seed"),
        ("Bo Lind,Player,Reds\nBo Lind,Player,Blues", "Bo Lind"),
    ],
)
def test_the_entrants_own_name_is_found(text, expected):
    assert set(names(text)) == {expected}


def test_without_a_header_columns_are_told_by_content_and_guesses_are_announced():
    text = "March\n\n1,Anna,Berg,a@x.org,2\n2,Bo,Lind,,1"
    reading = read(text)
    assert people(text) == [("Anna Berg", "a@x.org", 2), ("Bo Lind", None, 1)]
    assert (reading.header, reading.titles) == (False, ["1", "Anna", "Berg", "a@x.org", "2"])
    assert [entry.row for entry in reading.entrants] == [3, 4]
    assert "column 5 are taken as seeds" in reading.warnings[-1]


def test_chosen_columns_and_header_replace_the_guess():
    text = "Kuka,Sija\nAnna,2\nBo,1"
    chosen = people(text, header=True, columns={"name": 0, "seed": 1})
    assert chosen == [("Anna", None, 2), ("Bo", None, 1)]
    assert names("Name\nBo", header=False) == ["Name", "Bo"]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [({"name": 2}, "not exist"), ({"seed": 1}, "No column"), ({"name": 0, "seed": 0}, "twice")],
)
def test_an_impossible_choice_of_columns_is_a_problem(columns, cause):
    reading = read("Name,Seed\nBo,1", columns=columns)
    assert cause in reading.problems[0]
    assert reading.titles == ["Name", "Seed"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("x" * 41 + ";;", "longer than 40"),
        ("Bo\u202e;;", "control characters"),
        ("...;;", "at least one letter"),
        ("#REF!;;", "spreadsheet's error"),
        ("bo@x.org;;", "where the name should be"),
        (";bo@x.org;", "name is missing"),
        ("Bo;bo@x;", "not an e-mail"),
        ("Bo;a@x, b@x.org;", "not an e-mail"),
        ("Bo;ask his mother;", "not an e-mail"),
        *((f"Bo;;{seed}", "from 1 to 512") for seed in ["0", "513", "1.5", "1.000", "-1", "top"]),
    ],
)
def test_a_bad_value_is_a_problem_that_names_its_row(row, cause):
    (problem,) = read(f"Name;Email;Seed\n\nAnna;;\n{row}").problems
    assert problem.startswith("Row 4: ")
    assert cause in problem


def test_values_are_tidied():
    text = f"Name;Email;Seed\n Ine\u0301s\u00a0 Sol ;mailto:i@x.org;2,0\n{'x' * 40};n/a;512"
    assert people(text) == [("In\u00e9s Sol", "i@x.org", 2), ("x" * 40, None, 512)]


def test_namesakes_both_stay_with_a_warning():
    reading = read("Name,Email\nAnna,a@x.org\nanna,a@x.org")
    assert [entry.name for entry in reading.entrants] == ["Anna", "anna"]
    assert reading.warnings == ["Rows 2 and 3 are both called “anna”. Both are kept."]
