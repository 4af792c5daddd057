"""The home page, and the bar that leads from it."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games.tables import friendships, opening, seating
from goboom_site.templatetags.places import place_of
from tests.conftest import account, browser_of
from tests.games.setups import moves, rigged, table
from tests.rig.pages import Page
from tests.security.walking import routes
from tournaments.clubs import membership
from tournaments.models import Entrant, Event

PITCH = "Play your last card and go Boom!"


def home(player, **options):
    return Page(browser_of(player).get("/", **options))


def cards_in(page, match):
    picture = page.html.partition(f'id="game-{match.code}"')[2].partition("</a>")[0]
    return re.findall(r"cards\.svg\?\w+#(\w+)", picture)


def here(name, friend_of):
    friend = account(name, seen_at=timezone.now())
    friendships.accept_link(friend, friend_of)
    return friend


@pytest.mark.django_db
def test_only_a_newcomer_gets_the_pitch_and_one_press_deals_them_in(client):
    page = Page(client.get("/"))
    assert PITCH in page.text
    assert page.find(tag="form", action="/play-now/")
    client.post("/settings/", {"theme": "dark"})
    assert PITCH in Page(client.get("/")).text, "a guest who has done nothing yet"
    assert Page(client.post("/play-now/", follow=True)).status == "playing"
    assert PITCH not in Page(client.get("/")).text


def test_a_new_account_is_offered_the_lesson_until_it_has_played(ann, ben):
    assert (PITCH in home(ann).text, "Learn by playing" in home(ann).text) == (False, True)
    table(ann, ben)
    assert "Learn by playing" not in home(ann).text


def test_what_waits_comes_first_and_in_order(ann, ben, outsider):
    mine, theirs = rigged(table(ann, ben), "5D", "KS"), rigged(table(ben, ann), "5D", "KS")
    opening.challenge(outsider, ann, "quick")
    club = membership.create(ann, name="Club")
    event = Event.objects.create(club=club, name="Cup", format="swiss", options={})
    Entrant.objects.create(event=event, player=ann)
    here("Cleo", ann)
    order = [mine.code, "Olga</bdi> invites you", "Cup", "Cleo", theirs.code, 'id="play-now"']
    html = home(ann).html
    assert sorted(order, key=html.index) == order
    update = home(ann, headers={"HX-Request": "true"})
    assert (mine.code in update.html, update.find(tag="html")) == (True, [])


def test_a_tables_picture_has_its_centre_and_ones_own_hand_only(ann, ben):
    match = moves(rigged(table(ann, ben), "5D 6C", "KD QS", stock="2H"), "5D")
    assert cards_in(home(ann), match) == ["back", "5D", "6C"]
    assert sorted(cards_in(home(ben), match)) == ["5D", "KD", "QS", "back"]


@pytest.mark.parametrize("game", ["duel", "eights"])
def test_a_pile_shows_its_top_card(ann, ben, game):
    match = table(ann, ben, game=game)
    match = moves(match, match.view_from(match.state.turn).legal[0])
    assert cards_in(home(ann), match)[1] == match.state.centre.top


def test_a_shared_devices_picture_shows_no_hand(ann):
    match = table(ann, size=2, start=False)
    seating.share_device(match.code, ann, "Gran")
    match = rigged(seating.start(match.code, ann), "5D 6C", "KD QS")
    assert cards_in(home(ann), match) == ["back"] * 3


def test_the_next_event_is_the_soonest_entered_or_else_the_clubs_next(ann):
    club = membership.create(ann, name="Club")
    past, late, soon = (
        Event.objects.create(
            club=club,
            name=f"In {days}",
            format="swiss",
            options={},
            starts_at=timezone.now() + timedelta(days),
        )
        for days in (-1, 9, 2)
    )
    assert re.findall(r"In -?\d", home(ann).text) == [soon.name]
    for event in (late, soon):
        Entrant.objects.create(event=event, player=ann)
    assert re.findall(r"In -?\d", home(ann).text) == [soon.name, late.name]
    assert past.name not in home(ann).text


def test_in_a_room_it_names_the_table_to_go_to_until_that_has_a_result(ann):
    club = membership.create(ann, name="Club")
    event = Event.objects.create(club=club, name="Cup", format="swiss", options={}, in_room=True)
    seated = event.tables.create(round=1, number=5, published=False)
    seated.assignments.create(entrant=event.entrants.create(player=ann), round=1, number=0)
    for change, is_named in (
        ({}, False),
        ({"published": True}, True),
        ({"outcome": "played"}, False),
    ):
        event.tables.update(**change)
        assert ("Go to table 5" in home(ann).text) == is_named


def test_one_press_asks_every_friend_who_is_here(ann):
    friends = [here(name, ann) for name in ("Cleo", "Dov", "Eve")]
    Player.objects.filter(pk=friends[2].pk).update(hide_presence=True)
    asked = [one["value"] for one in home(ann).find(name="players")]
    browser_of(ann).post("/friends/invite/", {"players": asked})
    assert [one.invitations.count() for one in friends] == [1, 1, 0]


@pytest.mark.parametrize("many", [1, 8])
def test_it_costs_the_same_queries_however_much_it_holds(ann, many, django_assert_num_queries):
    for number in range(many):
        friend = here(f"Friend{number}", ann)
        table(ann, friend, "tips")
        opening.challenge(friend, ann, "quick")
        friendships.ask(account(f"Asker{number}"), ann)
    client = browser_of(ann)
    client.get("/inbox/")  # or the bell would check that the news is still true
    with django_assert_num_queries(21):
        client.get("/")
    with django_assert_num_queries(10):
        client.get("/friends/")


def test_the_bar_has_five_places_and_marks_the_one_in_view(ann):
    page = Page(browser_of(ann).get("/friends/"))
    bar = Page(page.html.partition('class="places"')[2].partition("</nav>")[0].partition(">")[2])
    assert bar.text == "Home Play Clubs Results Me"
    assert [one["href"] for one in bar.find(tag="a") if "aria-current" in one] == ["/me/"]


def test_every_page_is_in_a_place_but_those_for_signing_in_and_for_programs():
    folders = {route.lstrip("^").split("/")[0] for route in routes()}
    outside = {folder for folder in folders if not place_of(f"/{folder}/")}
    assert outside == set(
        """sign-up sign-in card sign-out forgot-password new-password owner admin components
        push offline manifest.webmanifest service-worker.js
        api healthz metrics cards.svg called here inbox play-now learn companions""".split()  # noqa: SIM905
    )


def test_home_and_play_say_that_somebody_waits_in_the_lobby_but_not_to_a_child(ann, ben):
    browser_of(ben).post("/lobby/")
    for viewer, is_told in ((ann, True), (ben, False), (account("Kit", parent=ann), False)):
        for path in ("/", "/play/"):
            assert ("1 person is waiting" in Page(browser_of(viewer).get(path)).text) == is_told
