import pytest

from accounts.models import Player
from games.models import Match
from games.tables import seating
from tests.accounts.test_accounts import sign_up, signed_in
from tests.conftest import PASSWORD, account
from tests.games.setups import fresh, played_out, rigged, table
from tests.rig.pages import Page

pytestmark = pytest.mark.django_db


def sign_in_as_ann(client):
    client.post("/sign-in/", {"username": "ann", "password": PASSWORD})
    client.post("/account/guest/", {"mine": "yes"})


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


@pytest.fixture
def played(client):
    client.post("/play-now/")
    return rigged(Match.objects.get(), "2C 3C", "4C", "5C", "6C").get_absolute_url()


def test_signing_in_asks_before_it_takes_a_guests_matches(client, ann, played):
    form = {"username": "ann", "password": PASSWORD, "next": "/rules/"}
    question = client.post("/sign-in/", form).url
    assert "They have one match." in Page(client.get(question)).text
    assert (ann.seats.count(), len(Page(client.get("/")).find(id="guest"))) == (0, 1)
    assert client.post(question, {"mine": "no"}).url == "/rules/"
    assert (ann.seats.count(), Page(client.get("/")).find(id="guest")) == (0, [])
    client.post("/sign-out/")
    assert Page(client.get(played)).moves == ["2C", "3C"]


def test_somebody_else_can_sign_up_and_leave_the_guest(client, played):
    sign_up(client, not_my_guest="on")
    assert Page(client.get(played)).moves == []
    client.post("/sign-out/")
    assert Page(client.get(played)).moves == ["2C", "3C"]


@pytest.mark.parametrize("ending", ["signs out", "gets a new password"])
def test_a_guest_outlasts_a_child_on_the_device(client, ann, played, ending):
    kit = account("Kit", parent=ann)
    client.post("/sign-in/", {"username": "ann", "password": PASSWORD})
    client.post(f"/family/{kit.pk}/play/")
    assert Page(client.get(played)).moves == []
    if ending == "signs out":
        client.post("/sign-out/")
    else:
        Player.objects.filter(pk=kit.pk).update(password="another")
    assert Page(client.get(played)).moves == ["2C", "3C"]


def test_a_guest_with_only_settings_is_no_question(client, ann):
    client.post("/settings/", {"theme": "dark"})
    assert client.post("/sign-in/", {"username": "ann", "password": PASSWORD}).url == "/"
    assert Player.objects.get().theme == "dark"
