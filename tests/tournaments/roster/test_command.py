"""`goboom roster`."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from tests.rig.site import goboom
from tests.rig.visitors import only_line
from tests.tournaments.roster.lists import EXAMPLES

pytestmark = pytest.mark.process

EXPECTED = json.loads((EXAMPLES / "expected.json").read_bytes())


def roster(*arguments):
    out = StringIO()
    call_command("roster", *map(str, arguments), stdout=out)
    return out.getvalue()


@pytest.mark.parametrize("name", EXPECTED)
def test_the_examples_give_their_expected_entrants(name):
    result = json.loads(roster(EXAMPLES / name, "--json"))
    assert list(result) == ["entrants", "warnings"]
    assert result["entrants"] == EXPECTED[name]


def test_the_table_follows_the_chosen_encoding_and_columns(tmp_path):
    file = tmp_path / "list"
    file.write_bytes("Klub;Kto\nWisła;Łucja".encode("cp1250"))
    assert roster(file, "--encoding", "cp1250", "--header", "--name", 2).splitlines() == [
        "Row  Name   E-mail  Seed",
        "2    Łucja",
        "",
        "Entrants: 1. Columns: name 2.",
    ]


def test_a_problem_is_one_line_and_needs_no_data_folder(tmp_path):
    file = tmp_path / "list"
    file.write_text("Name,Seed\nAnna,1\nBo,first")
    result = goboom(tmp_path / "data", "roster", file, "--json")
    assert (result.returncode, result.stdout) == (1, "")
    assert "Row 3: The seed" in only_line(result)
    assert not (tmp_path / "data").exists()


def test_children_replies_and_rows_of_several_follow_the_flags(tmp_path):
    file = tmp_path / "list"
    file.write_text("Player 1,Player 2,Child?,RSVP\nAl,Bo,yes,yes\nCy,,no,no")

    def read(*flags):
        entrants = json.loads(roster(file, "--json", *flags))["entrants"]
        return [(one["name"], one.get("child")) for one in entrants]

    assert read() == [("Al", True), ("Bo", True)]
    assert read("--keep", 3, "--one-per-row") == [("Al", True), ("Cy", False)]
    assert read("--child", 0, "--coming", 0) == [("Al", None), ("Bo", None), ("Cy", None)]
    assert "Columns: name 1, child 3, coming 4." in roster(file)
