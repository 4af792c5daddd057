from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.conftest import account, browser_of
from tests.rig.pages import Page
from tests.tournaments.room_setups import evening
from tests.tournaments.setups import club_of, entrant, event_of, match_of
from tests.tournaments.week_setups import night
from tournaments.clubs import membership
from tournaments.display.club import club_page
from tournaments.display.names import Audience
from tournaments.events import entries
from tournaments.models import Entrant, Event, Person, Role, Stage

pytestmark = pytest.mark.django_db


def next_for(club, viewer):
    role = club.role_of(viewer)
    return club_page(club, viewer, role, Audience.of(role, is_child=False), None)["next"]


def finished(club, people, **fields):
    """An event that these people finished in this order."""
    ended = {"stage": Stage.FINISHED, "ended_at": timezone.now(), "options": {"game": "classic"}}
    event = Event.objects.create(club=club, name="Night", **ended, **fields)
    Entrant.objects.bulk_create(
        Entrant(event=event, person=one, place=place + 1, club_points=len(people) - place)
        for place, one in enumerate(people)
    )


def cost(client, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)


def test_a_member_enters_and_checks_in_from_the_clubs_page(ann, ben, outsider):
    club, client = club_of(ann, ben, outsider, public=True), browser_of(ben)
    later = timezone.now() + timedelta(days=1)
    event = event_of(ann, club=club, start=False, check_in=True, starts_at=later, cap=2)

    def press(words):
        page = Page(client.get(club.get_absolute_url()))
        (button,) = page.find(tag="button", name="id")
        address = next_for(club, ben).step.address
        assert words in page.text
        assert page.find(action=address)
        client.post(address, {"id": button["value"]})

    press("1 entrant Enter")
    assert next_for(club, ben).step.words == "See the tournament"
    assert next_for(club, outsider).step.words == "Join the waiting list"
    assert next_for(club, None).step.address == event.get_absolute_url()
    Event.objects.update(starts_at=timezone.now() + timedelta(minutes=5))
    press("You are in Check in")
    assert entrant(event, ben).checked_in


def test_the_page_opens_with_the_event_that_the_viewer_is_playing_in(ann, ben, outsider):
    zoe = account("Zoe")
    club = club_of(ann, ben, outsider, zoe, public=True)
    event_of(club=club, start=False)
    first, second = event_of(club=club, bots=2), event_of(ben, outsider, club=club)
    own = next_for(club, ben)
    assert (own.event, own.step.address) == (second, match_of(second, ben).get_absolute_url())
    assert (next_for(club, zoe).event, next_for(club, zoe).step.words) == (first, "Follow it")
    assert next_for(club, ann).step.words == "Organiser's desk"


def test_a_club_night_leads_staff_to_the_desk_and_only_an_entrant_to_their_page(ann, ben, outsider):
    club = club_of(ann, ben, outsider, public=True)
    event = evening(ann, "Abe", club=club, start=False)
    key = entries.enter(event.code, ben, ben).key
    assert next_for(club, ann).step.words == "Organiser's desk"
    pages = [browser_of(one).get(club.get_absolute_url()) for one in (ben, outsider)]
    assert [key in Page(page).html for page in pages] == [True, False]
    assert (
        event.entrants.get(player=None).key not in Page(Client().get(club.get_absolute_url())).html
    )


def test_only_an_organiser_gets_the_tools_and_a_new_clubs_first_steps(ann, ben):
    club = club_of(ann, ben)
    membership.set_role(club, ann, club.members.get(player=ben).pk, Role.SCORER)

    def parts(viewer):
        page = Page(browser_of(viewer).get(club.get_absolute_url()))
        return [name for name in ("organise", "first-steps") if page.find(id=name)]

    assert (parts(ann), parts(ben)) == (["organise", "first-steps"], [])
    finished(club, [])
    assert parts(ann) == ["organise"]


def test_leaders_are_the_seasons_top_and_the_viewer_and_more_events_cost_no_more(ann):
    club, client = club_of(ann), browser_of(ann)
    people = Person.objects.add_to_roster(club, [Person(name=f"P{n}") for n in range(60)])
    season = club.seasons.create(name="Winter", best=1)
    addresses = [club.get_absolute_url(), season.get_absolute_url()]
    addresses.append(f"{club.get_absolute_url()}leaderboard/")
    finished(club, people[:2], season=season)
    few = [cost(client, address) for address in addresses]
    finished(club, people, season=season)
    finished(club, people[::-1])
    assert [cost(client, address) for address in addresses] == few
    Entrant.objects.filter(person=people[20]).update(player=ann)
    assert "5 P4 56 points 21 Ann 40 points Past" in Page(client.get(addresses[0])).text
    assert (
        "1 P0 2 (does not count) 60 60 2 (does not count) 60 2 P1"
        in Page(client.get(addresses[1])).text
    )
    assert "51 P50 – 10 10 – 10" in Page(client.get(addresses[1], {"page": 2})).text


def test_a_season_of_thirty_nights_has_its_results_under_the_names_alone(ann):
    club = club_of(ann)
    people = Person.objects.add_to_roster(club, [Person(name="Abe"), Person(name="Cy")])
    season = club.seasons.create(name="Winter", best=29)
    for _night in range(30):
        finished(club, people, season=season)
    page = browser_of(ann).get(season.get_absolute_url())
    assert f"1 Abe {'2 ' * 30}(does not count) 58 2 Cy" in Page(page).text
    assert page.text.count("<s>") == 2


def test_the_list_of_clubs_has_each_once_with_what_is_next_in_a_fixed_number_of_queries(ann, ben):
    client, soon = browser_of(ann), timezone.now() + timedelta(days=1)
    assert "Start a club" in Page(client.get("/clubs/")).text

    def add_clubs():
        for club in (club_of(ann, public=True), club_of(ben, public=True)):
            event_of(club=club, start=False, name="Some day")
            event_of(club=club, start=False, name="Tomorrow", starts_at=soon)

    add_clubs()
    few = cost(client, "/clubs/")
    add_clubs()
    event_of(club=club_of(ben), start=False, name="Secret")
    text = Page(client.get("/clubs/")).text
    assert (text.count("Tomorrow"), "Some day" in text, "Secret" in text) == (4, False, False)
    assert cost(client, "/clubs/") == few
    child = Page(browser_of(account("Mimi", parent=ann)).get("/clubs/")).text
    assert "ask your parent" in child
    assert not [words for words in ("Tomorrow", "Start a club") if words in child]


@pytest.mark.parametrize(("days", "first"), [(6, "Club night"), (8, "Sample cup")])
def test_a_cup_over_days_gives_way_to_this_weeks_night(ann, ben, days, first):
    club = event_of(ann, ben, over_days=True, turn_seconds=24 * 60 * 60).club
    night(club, days=days)
    assert next_for(club, ben).event.name == first
