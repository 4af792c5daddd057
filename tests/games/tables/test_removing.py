"""Blocks and removals in the waiting room."""

import pytest

from games.tables import seating
from tests.conftest import browser_of
from tests.games.display.test_table_page import seen_by
from tests.games.setups import table
from tests.games.tables.test_seating import names, press

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("blocker", "blocked", "staying"),
    [(0, 1, ["Ann", "Olga"]), (1, 0, ["Ann", "Olga"]), (2, 1, ["Ann", "Ben", "Mia"])],
)
def test_after_a_block_the_two_are_not_both_dealt_in(ann, ben, outsider, blocker, blocked, staying):
    match = table(ann, ben, outsider, size=4, start=False)
    seats = seating.share_device(match.code, ben, "Mia").seated
    press(browser_of(seats[blocker].player), match, "block", seat=seats[blocked].pk)
    assert names(seating.start(match.code, ann)) == staying


def test_somebody_removed_stays_out_until_the_host_lets_them_back(ann, ben, outsider):
    match = table(ann, ben, outsider, size=4, start=False)
    seating.share_device(match.code, ben, "Mia")
    press(browser_of(ann), match, "clear", seat=match.seated[1].pk)
    assert names(match) == ["Ann", "Olga"]
    assert "The host has removed you" in seen_by(ben, match).text
    assert press(browser_of(ben), match, "sit").status_code == 403
    for action in ("invite", "let-back"):
        assert press(browser_of(outsider), match, action, player=ben.pk).status_code == 403
    press(browser_of(ann), match, "let-back", player=ben.pk)
    assert press(browser_of(ben), match, "sit").status_code == 200


def test_a_removed_guest_cannot_come_back_by_signing_up(client, ann):
    match = table(ann, size=2, start=False)
    press(client, match, "sit", name="May")
    seating.clear_seat(match.code, ann, match.seats.last().pk)
    password = dict.fromkeys(["password1", "password2"], "queen of hearts")
    client.post("/sign-up/", {"username": "may"} | password)
    assert press(client, match, "sit").status_code == 403
