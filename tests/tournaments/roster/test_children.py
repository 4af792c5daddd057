"""A list that speaks of children either marks them or says that it does not."""

import pytest

from tests.tournaments.roster.lists import read


def marks(text):
    return [entry.child for entry in read(text).entrants]


def column(title, *cells):
    return "\n".join([f"Name;{title}", *(f"Sample {n};{cell}" for n, cell in enumerate(cells))])


@pytest.mark.parametrize("odd", ["9", "Year 4"])
def test_an_odd_cell_is_named_and_the_rest_of_its_column_is_read(odd):
    text = column("Child?", "Yes", "No", odd, odd, odd)
    assert marks(text) == [True, False, None, None, None]
    assert read(text).warnings[0] == f"Row 4: “{odd}” does not say whether this is a child."


@pytest.mark.parametrize(
    ("title", "child", "adult"),
    [
        ("Child member?", "Yes", "No"),
        ("Is the person you are registering a child?", "Yes", "No"),
        ("Child?", "Yes age 9", "No"),
        ("Adult;Child", ";x", "x;no"),
        ("Ticket type;Child?", "Child;yes", "General Admission;no"),
    ],
)
def test_children_are_marked_without_a_warning(title, child, adult):
    text = column(title, child, adult)
    assert (marks(text), read(text).warnings) == ([True, False], [])


def test_a_childs_ticket_is_read_among_tickets_for_anybody():
    text = column("Ticket Type", "Child", "General Admission", "General Admission")
    assert marks(text) == [True, None, None]
    assert read(text).warnings == ["“General Admission” is not taken as a child. Rows: 3, 4."]


@pytest.mark.parametrize(
    ("title", "first", "second"),
    [
        ("Child?", "Year 4", "Year 6"),
        ("Child", "Year 4", ""),
        ("Child?", "Son", "Daughter"),
        ("Child", "1", "2"),
        ("Would you call yourself a child?", "Yes", "No"),
        ("Fee band", "Junior", "Full"),
        ("Adult", "x", ""),
        ("U10;U12", "x;", ";x"),
    ],
)
def test_a_column_about_children_that_marks_too_few_is_pointed_out(title, first, second):
    reading = read(column(title, first, second))
    assert [entry.name for entry in reading.entrants] == ["Sample 0", "Sample 1"]
    (warning,) = reading.warnings
    assert "may say who is a child" in warning


@pytest.mark.parametrize(
    ("title", "first", "second"),
    [
        ("Senior?", "Yes", "No"),
        ("Parent?", "Yes", "No"),
        ("School", "Oak Junior School", "Elm Primary"),
        ("Child's allergies", "No", "nuts"),
        ("Ticket type", "Adult", "General"),
    ],
)
def test_a_column_about_something_else_marks_nobody(title, first, second):
    text = column(title, first, second)
    assert (marks(text), read(text).warnings) == ([None, None], [])
