"""Rows that are nobody, people who are not coming, and bringing either back."""

import pytest

from tests.tournaments.roster.lists import names, read

BOTH = ["Tova Wren", "Ilan Frost"]


def left_out(text, **choices):
    return [one.name for one in read(text, **choices).left_out]


@pytest.mark.parametrize(
    ("text", "summaries"),
    [
        (
            "Student,ID,Quiz\n    Points Possible,,10\nTova Wren,1,9\nIlan Frost,2,8",
            ["Points Possible"],
        ),
        ("Name,Mark\nAverage,80\nTova Wren,91\nIlan Frost,69", ["Average"]),
        ("Name,Mark\nMax,91\nMin,69\nTova Wren,91\nIlan Frost,69", ["Max", "Min"]),
        (
            "Surname,Forename,Test\nMax points,,20\nWren,Tova,3\nFrost,Ilan,4\nClass average,,3.5",
            ["Max points", "Class average"],
        ),
        (
            "Nachname;Vorname;Test\nDatum;;12.01.2027\nPunkte;;20\nWren;Tova;3\nFrost;Ilan;4",
            ["Datum", "Punkte"],
        ),
        (
            "Nom;Prénom;Note\nMoyenne de la classe;;12,5\nWren;Tova;13\nFrost;Ilan;12",
            ["Moyenne de la classe"],
        ),
        ("Имя;Балл\nTova Wren;4\nIlan Frost;5\nИтого;9", ["Итого"]),
        (
            "Name,Paid\nTova Wren,5\nSubtotal 5B,5\nIlan Frost,5\nTotal,10\nCount,2",
            ["Subtotal 5B", "Total", "Count"],
        ),
        ("Tova Wren\nIlan Frost\nTotal: 2", ["Total: 2"]),
        ("ID,Your name\n,Open-Ended Response\n1,Tova Wren\n2,Ilan Frost", ["Open-Ended Response"]),
        ("Name,Seed\nTova Wren,1\nIlan Frost,2\n,Total 2", None),
    ],
)
def test_summary_rows_are_left_out_and_named(text, summaries):
    reading = read(text)
    assert [entry.name for entry in reading.entrants] == BOTH
    assert reading.problems == []
    assert [one.name for one in reading.left_out] == (summaries or [])
    assert all(f"“{name}" in " ".join(reading.warnings) for name in summaries or ["Total 2"])


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email\nTotal,total@example.org\nBo,\nSum,sum@example.org",
        "Last name,First name,Mark\nDate,Mia,4\nWren,Tova,3\nTotal,Bo,5",
        "Name,Seed\nTotal,1\nBo,2\nMax,3",
        "Name,Seed\nMax,1\nTova Wren,2\nIlan Frost,3",
        "Max\nTotal\nMin\nBo",
        "Name,Seed\nMax Mustermann,1\nCount Basie,2\nMin,3",
    ],
)
def test_somebody_whose_name_is_a_word_for_a_summary_stays(text):
    assert len(names(text)) == len([line for line in text.splitlines() if "ame," not in line])


@pytest.mark.parametrize(
    ("title", "yes", "no"),
    [
        ("Attendee Status", "Checked In", "Not Attending"),
        ("Order status", "Completed", "Refunded"),
        ("Status", "Accepted", "Declined"),
        ("RSVP", "Yes", "No"),
        ("Status", "Going", "Can't go"),
        ("Reply", "in", "out"),
        ("Reply", "Yes", "Sorry no"),
        ("Coming (Y/N)", "Y", "N"),
        ("Cancelled (yes/no)", "no", "yes"),
        ("Can you make it to the spring tournament?", "Yes", "Not this time"),
        ("RSVP Status", "Going", "Not going"),
        ("Availability", "Available", "Not available"),
        ("Will you be attending on 12 January?", "Yes, I'll be there", "Sorry, can't make it"),
        ("Can you attend?", "Can't wait to play", "No - we are away"),
        ("Are you coming to the club night?", "Yes, but not until 7", "I won’t be there"),
        ("Is your child taking part?", "Y", "N"),
        ("Attending", "TRUE", "FALSE"),
        ("Coming", "1", "0"),
        ("Coming?", "✅", "❌"),
        ("Cancelled?", "no", "yes"),
        ("Withdrawn", "", "2027-01-04"),
        ("Not coming", "", "x"),
        ("Notes", "no nuts", "not coming"),
        ("Kommst du?", "Ja", "Nein"),
        ("Teilnahme", "Zugesagt", "Abgesagt"),
        ("Antwort", "Ich komme", "Ich kann leider nicht kommen"),
        ("Serez-vous présent ?", "Oui", "Non"),
        ("Statut", "Validé", "Annulé"),
        ("¿Asistirás?", "Sí", "No asistiré"),
        ("Stato", "Confermato", "Annullato"),
        ("Aanwezig", "ja", "nee"),
        ("Svar", "Kommer", "Kommer inte"),
        ("Obecność", "tak", "nie"),
        ("Статус", "Приду", "Не приду"),
    ],
)
def test_somebody_who_is_not_coming_is_left_out_with_the_reason(title, yes, no):
    reading = read(f"Name;{title}\nTova Wren;{yes}\nMira Stone;{no}\nIlan Frost;{yes}")
    assert [entry.name for entry in reading.entrants] == BOTH
    reason = f"Column 2 (“{title}”) says “{no}”."
    assert reading.warnings == [f"Row 3: “Mira Stone” is left out. {reason}"]
    assert (reading.left_out, reading.notes) == ([(3, "Mira Stone", reason, False)], [])


@pytest.mark.parametrize(
    "text",
    [
        "Tova Wren\nMira Stone (not coming)\nIlan Frost",
        "1. Tova Wren\n2. Mira Stone - can't make it\n3. Ilan Frost",
        "Tova Wren,going\nMira Stone,declined\nIlan Frost,going",
        "Going (1)\nTova Wren\n\nNot going (1)\nMira Stone\n\nMaybe (1)\nIlan Frost",
        "Coming:\n1. Tova Wren\n2. Ilan Frost\nCan't come:\n1. Mira Stone",
        "Name,Order status,Attendee status\nTova Wren,Paid,\nMira Stone,Paid,Cancelled\nIlan Frost",
    ],
)
def test_a_refusal_is_found_in_other_layouts(text):
    assert (names(text), left_out(text)) == (BOTH, ["Mira Stone"])


@pytest.mark.parametrize(
    ("title", "value"),
    [
        ("Paid?", "no"),
        ("Vegetarian?", "No"),
        ("Checked in", "No"),
        ("Any comments?", "No"),
        ("Notes", "No"),
        ("Have you played Go Boom before?", "No"),
        ("Payment status", "Not paid"),
        ("Coming (yes/no)", "yes"),
        ("Coming or not?", "yes"),
        ("Attending / Not attending", "x"),
        ("Cancelled", "No"),
        ("Guests", "0"),
        ("RSVP", ""),
    ],
)
def test_a_no_to_another_question_leaves_nobody_out(title, value):
    text = f"Name,{title}\nTova Wren,{value}\nIlan Frost,{value}"
    assert (names(text), read(text).warnings) == (BOTH, [])


@pytest.mark.parametrize("text", ["First name,Last name\nJin,No", "Jin,No\nBo,Lind\nAl,Berg"])
def test_no_may_be_a_surname(text):
    assert (names(text)[0], left_out(text)) == ("Jin No", [])


@pytest.mark.parametrize(
    "reply",
    [
        "Maybe",
        "No response",
        "Not sure yet",
        "Waiting list",
        "Not checked in",
        "Not cancelled",
        "Transferred",
    ],
)
def test_somebody_in_doubt_stays_with_a_warning(reply):
    text = f"Name,RSVP\nTova Wren,Yes\nIlan Frost,{reply}"
    assert names(text) == BOTH
    assert read(text).warnings == [f"“{reply}” is taken as coming. Rows: 3."]


@pytest.mark.parametrize(
    ("title", "no"),
    [
        ("Are you coming by car?", "No"),
        ("Will a parent be attending?", "No"),
        ("Photo consent", "Declined"),
        ("Payment status", "Refunded"),
        ("Fri 12 Jan 19:00", "No"),
    ],
)
def test_a_column_in_doubt_is_pointed_out_and_can_be_chosen(title, no):
    text = f"Name,{title}\nTova Wren,Yes\nIlan Frost,{no}"
    assert names(text) == BOTH
    assert f"Column 2 (“{title}”) may say who is not coming" in read(text).warnings[0]
    assert names(text, extras={"coming": 1}) == ["Tova Wren"]


REPLIES = "Name,Seed,RSVP\nMira Stone,x,No\nNoa Reed,3,No\nTova Wren,1,Yes\nIlan Frost,2,Yes"


def test_a_row_that_is_kept_comes_last_and_only_then_must_be_sound():
    assert names(REPLIES, keep=[3, 99]) == [*BOTH, "Noa Reed"]
    assert [one.is_kept for one in read(REPLIES, keep=[3]).left_out] == [False, True]
    assert "Row 2: The seed" in read(REPLIES, keep=[2]).problems[0]


def test_replies_are_read_beside_chosen_columns_unless_they_are_turned_off():
    assert names(REPLIES, columns={"name": 0}) == BOTH
    assert len(names(REPLIES, columns={"name": 0}, extras={"coming": None})) == 4


def test_a_list_of_refusals_says_so():
    assert read("Name,RSVP\nBo,No").problems == ["Every row is left out."]


@pytest.mark.parametrize(
    ("extras", "cause"),
    [({"coming": 0}, "twice"), ({"child": 3}, "not exist"), ({"age": 2}, "not exist")],
)
def test_an_impossible_extra_column_is_a_problem(extras, cause):
    assert cause in read(REPLIES, extras=extras).problems[0]


def test_a_summary_in_unknown_words_is_at_least_pointed_out():
    (warning,) = read("Last name,First name,Quiz\nThreshold,,10\nWren,Tova,9").warnings
    assert "Row 2: “Threshold” is only half a name" in warning
