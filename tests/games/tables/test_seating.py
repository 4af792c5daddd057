import pytest
from django.test import Client

from accounts.models import Player
from games.models import Match
from games.tables import seating
from games.tables.refusals import StaleRequest
from tests.conftest import browser_of
from tests.games.setups import fresh, table, together
from tests.rig.pages import Page

pytestmark = pytest.mark.django_db


def press(client, match, action, **data):
    return client.post(f"{match.get_absolute_url()}{action}/", data, follow=True)


def names(match):
    return [seat.name for seat in fresh(match).seated]


def test_play_now_deals_a_guest_into_a_quick_game_against_three_bots(client):
    page = Page(client.post("/play-now/", follow=True))
    match = Match.objects.get()
    assert page.status == "playing"
    assert (match.game, match.rules.scoring, match.rules.target) == ("classic", "wins", 1)
    assert [seat.bot for seat in match.seated] == ["", "tips", "tips", "tips"]
    assert match.seated[0].player.is_guest


def test_looking_around_makes_no_guest_and_no_table(client, ann):
    match = table(ann, size=2, start=False)
    for path in ("/", "/play-now/", "/tables/new/", "/matches/", match.get_absolute_url()):
        client.get(path)
    assert (Player.objects.count(), Match.objects.count()) == (1, 1)


def test_a_guest_stays_the_same_guest(client):
    client.post("/play-now/")
    client.post("/play-now/")
    assert Player.objects.get().seats.count() == 2


def test_a_typed_name_is_enough_to_sit(client, ann):
    match = table(ann, size=3, start=False)
    assert "Waiting for Ann to start" in Page(press(client, match, "sit", name=" 美咲 ")).text
    assert names(match) == ["Ann", "美咲"]


@pytest.mark.parametrize(("name", "reason"), [("", "Type your name"), ("x" * 41, "at most 40")])
def test_sitting_without_a_usable_name_says_why(client, ann, name, reason):
    match = table(ann, size=3, start=False)
    assert reason in Page(press(client, match, "sit", name=name)).text
    assert names(match) == ["Ann"]


def test_sitting_twice_takes_one_seat(ann, ben):
    match = table(ann, ben, size=3, start=False)
    assert "already have a seat" in Page(press(browser_of(ben), match, "sit")).text
    assert names(match) == ["Ann", "Ben"]


@pytest.mark.django_db(transaction=True)
def test_of_two_people_taking_the_last_seat_together_one_sits(ann, ben, outsider):
    for _ in range(5):
        match = table(ann, size=2, start=False)
        acts = [lambda who=who, code=match.code: seating.sit(code, who) for who in (ben, outsider)]
        (refusal,) = [result for result in together(*acts) if isinstance(result, StaleRequest)]
        assert str(refusal) == "Sorry, every seat is taken."
        assert len(names(match)) == 2


def test_a_seat_that_is_left_is_the_next_one_taken(ann, ben, outsider):
    match = table(ann, ben, "tips", size=4, start=False)
    press(browser_of(ben), match, "leave")
    press(browser_of(outsider), match, "sit")
    assert names(match) == ["Ann", "Olga", "Pip"]


def test_when_the_host_leaves_the_next_person_hosts(ann, ben, outsider):
    match = table(ann, "tips", ben, start=False)
    assert seating.leave(match.code, ann).host == ben
    assert seating.leave(match.code, ben).host is None
    assert press(Client(), match, "start").status_code == 403
    assert seating.sit(match.code, outsider).host == outsider


def test_the_host_adds_fills_and_removes_bots(ann):
    match, host = table(ann, size=4, start=False), browser_of(ann)
    press(host, match, "bots", level="gentle")
    press(host, match, "bots", level="tips", fill=1)
    seats = fresh(match).seated
    assert [seat.bot for seat in seats] == ["", "gentle", "tips", "tips"]
    press(host, match, "clear", seat=seats[2].pk)
    assert "already left" in Page(press(host, match, "clear", seat=seats[2].pk)).text
    assert names(match) == ["Ann", "Pip", "Ziggy"]


def test_only_the_sites_own_bots_can_be_seated(ann):
    match = table(ann, size=2, start=False)
    assert press(browser_of(ann), match, "bots", level="exec:true").status_code == 422


@pytest.mark.parametrize("who", ["ben", "outsider", None])
@pytest.mark.parametrize("action", ["bots", "clear", "start"])
def test_only_the_host_arranges_and_starts(request, ann, ben, who, action):
    match = table(ann, ben, size=3, start=False)
    client = browser_of(request.getfixturevalue(who)) if who else Client()
    response = press(client, match, action, level="tips", seat=match.seated[0].pk)
    assert (response.status_code, fresh(match).version) == (403, match.version)


def test_a_game_needs_two_players(ann):
    match = table(ann, size=2, start=False)
    assert "A game needs two players" in Page(press(browser_of(ann), match, "start")).text


def test_starting_closes_up_empty_seats_and_spells_out_the_rules(ann, ben):
    match = table(ann, ben, "tips", size=8, start=False)
    seating.leave(match.code, ben)
    match = fresh(seating.start(match.code, ann))
    assert [seat.number for seat in match.seated] == [0, 1]
    assert (match.options["packs"], match.options["target"], len(match.state.hands)) == (1, 100, 2)


@pytest.mark.parametrize("action", ["sit", "leave", "bots", "clear", "start"])
def test_seats_are_fixed_once_play_starts(ann, ben, action):
    match = table(ann, ben)
    response = press(browser_of(ann), match, action, level="tips", seat=match.seated[1].pk)
    assert "This game has already started." in Page(response).text
    assert fresh(match).version == match.version


def test_namesakes_are_told_apart_and_nobody_passes_for_the_viewer(ann):
    match = table(ann, size=4, start=False)
    for name in ("ann", "You", "Ann"):
        press(Client(), match, "sit", name=name)
    assert names(match) == ["Ann", "ann 2", "You 2", "Ann 3"]


@pytest.mark.parametrize(
    ("shared", "shown", "warned"),
    [
        ("", "http://localhost", True),
        ("http://club.example:8000", "http://club.example:8000", False),
    ],
)
def test_the_host_at_the_laptop_gets_a_link_others_can_open(ann, settings, shared, shown, warned):
    settings.SHARED_ORIGIN = shared
    url = table(ann, size=2, start=False).get_absolute_url()
    text = Page(browser_of(ann).get(url, headers={"Host": "localhost"})).text
    assert shown + url in text
    assert ("work only on this computer" in text) is warned


def test_starting_with_fewer_keeps_two_packs_if_one_would_be_too_little(ann):
    match = fresh(table(ann, *["tips"] * 5, size=8, hand_size=10))
    assert (match.size, match.rules.packs, len(match.state.stock)) == (6, 2, 44)
