import pytest

from accounts.models import Player
from games.models import Match
from games.tables import seating
from tests.accounts.test_accounts import sign_up, signed_in
from tests.conftest import PASSWORD
from tests.games.setups import fresh, played_out, rigged, table
from tests.rig.pages import Page

pytestmark = pytest.mark.django_db


def sign_in_as_ann(client):
    client.post("/sign-in/", {"username": "ann", "password": PASSWORD})


def test_a_guest_who_signs_up_keeps_their_matches(client):
    client.post("/play-now/")
    played_out(Match.objects.get())
    client.post("/tables/new/", {"name": "May", "preset": "quick"})
    assert Page(client.get("/sign-up/")).find(name="display_name", value="May")
    sign_up(client)

    maya = Player.objects.get()
    assert (maya.username, maya.seats.count()) == ("Maya", 2)
    assert Match.objects.get(status="waiting").host == maya


def test_a_guest_who_signs_in_brings_their_matches_and_plays_on(client, ann):
    client.post("/play-now/")
    match = rigged(Match.objects.get(), "2C 3C", "4C", "5C", "6C")
    sign_in_as_ann(client)
    assert Page(client.get(match.get_absolute_url())).moves == ["2C", "3C"]
    client.post("/sign-out/")
    assert Page(client.get(match.get_absolute_url())).moves == []


def test_a_guest_has_no_account_pages(client):
    client.post("/play-now/")
    assert not signed_in(client)


def test_signing_in_as_somebody_at_the_same_table_frees_the_guests_seat(client, ann):
    match = table(ann, size=3, start=False)
    client.post(f"{match.get_absolute_url()}sit/", {"name": "May"})
    sign_in_as_ann(client)
    assert [seat.player for seat in fresh(match).seated] == [ann]


def test_in_mid_game_that_guest_leaves_the_game_instead(client, ann):
    match = table(ann, size=2, start=False, scoring="wins", target=1)
    client.post(f"{match.get_absolute_url()}sit/", {"name": "May"})
    seating.start(match.code, ann)
    sign_in_as_ann(client)
    seats = played_out(match).seated
    assert [(seat.name, seat.place) for seat in seats] == [("Ann", 1), ("May", 2)]


def test_a_suspended_guest_loses_their_hand(client):
    client.post("/play-now/")
    match = rigged(Match.objects.get(), "2C", "4C", "5C", "6C")
    Player.objects.update(is_active=False)
    assert Page(client.get(match.get_absolute_url())).moves == []
