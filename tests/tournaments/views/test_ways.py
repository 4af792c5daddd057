"""The form, pages and buttons of an arena and of an event over days."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.conftest import account, browser_of
from tests.rig.pages import Page
from tests.tournaments.arena_setups import arena_of, later, run_out, seated, wins
from tests.tournaments.setups import (
    all_come,
    club_of,
    entrant,
    event_of,
    match_of,
    people,
    played_out,
    worked,
)
from tests.tournaments.views.test_pages import make
from tournaments.events import entries, organising
from tournaments.forms.event import EventForm
from tournaments.models import Event, Role

pytestmark = pytest.mark.django_db


def page_of(player, address):
    response = browser_of(player).get(getattr(address, "get_absolute_url", lambda: address)())
    assert response.status_code == 200
    return Page(response)


def address(event, name, *args):
    return reverse(f"event-{name}", args=[event.code, *args])


def on_a_streak(ann, ben):
    event = arena_of(ann, ben)
    for _ in range(3):
        event = later(wins(event, ann), 5)
    return event


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ({"format": "arena", "finale": "table"}, (False, 2, 30, 1)),
        ({"format": "arena", "turn_seconds": 60, "classic-rounds": 2}, (False, 2, 60, 2)),
        ({"over_days": "on", "turn_seconds": 60}, (True, 2, 86400, 1)),
        ({"over_days": "on", "turn_seconds": 259200, "format": "arena"}, (True, 2, 259200, 1)),
        ({"turn_seconds": 86400}, (False, 4, 86400, 4)),
        ({"over_days": "on", "in_room": "on", "arena_minutes": 0}, (False, 4, 60, 4)),
    ],
)
def test_each_way_has_usual_values_of_its_own(ann, form, expected):
    make(ann, **form)
    event = Event.objects.get()
    assert (event.over_days, event.table_size, event.turn_seconds, event.rules.rounds) == expected
    assert event.finale == ""


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"in_room": "on"}, "An arena is played online"),
        ({"turn_seconds": 300}, "a clock of 2 minutes or less"),
        ({"turn_seconds": 7}, "not one of"),
        ({"arena_minutes": 721}, "less than or equal to 720"),
        ({"over_days": "on", "arena_days": 91}, "less than or equal to 90"),
    ],
)
def test_an_impossible_arena_is_refused_with_its_reason(ann, form, reason):
    assert reason in Page(make(ann, format="arena", **form)).text
    assert not Event.objects.exists()


def test_an_edit_keeps_the_way_unless_it_names_another(ann):
    edit = f"{make(ann, format='arena', over_days='on', arena_days=7, check_in='on').url}edit/"
    form = {"name": "Vase", "format": "arena", "preset": "classic"}
    browser_of(ann).post(edit, form)
    kept = Event.objects.values_list("name", "over_days", "arena_days", "check_in").get()
    assert kept == ("Vase", True, 7, False)
    browser_of(ann).post(edit, form | {"over_days": "", "turn_seconds": 30})
    assert Event.objects.values_list("over_days", "arena_minutes").get() == (False, 45)


def test_the_form_offers_a_bot_which_an_edit_keeps_or_takes_away(ann):
    usual = json.loads(EventForm(None, club_of(ann)).usual_by_way)
    assert [usual[over_days]["arena"]["arena_bots"] for over_days in ("", "on")] == [1, 0]
    edit = f"{make(ann, format='arena', arena_bots=2).url}edit/"
    for more, bots in [({}, 2), ({"arena_bots": 12}, 2), ({"arena_bots": 0}, 0)]:
        browser_of(ann).post(edit, {"name": "Vase", "format": "arena", "preset": "classic"} | more)
        assert Event.objects.get().arena_bots == bots


def test_the_form_hands_its_script_the_values_that_it_would_itself_use(ann):
    usual = json.loads(EventForm(None, club_of(ann)).usual_by_way)
    assert (usual[""]["mixer"]["classic-rounds"], usual[""]["arena"]["classic-rounds"]) == (4, 1)
    assert usual["on"]["mixer"]["format"] == "round_robin"


def test_one_button_joins_pauses_and_plays_again_under_a_countdown(ann, ben):
    event = arena_of(club=club_of(ann, ben))
    assert "Join in" in page_of(ben, event.club).text
    for words, name, then in [
        ("Join in", "enter", "Waiting for somebody else to join in."),
        ("Pause", "sit-out", "Paused. The score is kept."),
        ("Play again", "come-back", "Keep this page open"),
    ]:
        page = page_of(ben, event)
        (button,) = [one for one in page.find(name="id") if "formaction" in one]
        assert (button["formaction"], words in page.text) == (address(event, name), True)
        browser_of(ben).post(button["formaction"], {"id": button["value"]})
        assert then in page_of(ben, event).text
    assert 44 * 60 < int(page.find(id="clock")[0]["data-seconds"]) <= 45 * 60
    organising.pause(event.code, ann)
    assert "data-stopped" in page_of(ben, event).find(id="clock")[0]


def test_a_new_table_calls_its_players_and_a_finished_one_offers_a_pause(ann, ben, outsider):
    event = arena_of(ann, ben)
    match = match_of(event, ann)
    assert browser_of(ann).get(reverse("called")).json()["table"] == match.get_absolute_url()
    assert "data-by-itself" in page_of(ann, match).find(id="arrive")[0]
    played_out(all_come(match), ann, ben)
    worked(event)
    assert not page_of(outsider, match).find(id="pause")
    (button,) = page_of(ann, match).find(id="pause")
    for _twice in range(2):
        sent = browser_of(ann).post(button["formaction"], {button["name"]: button["value"]})
        assert sent.url == event.get_absolute_url()
    assert [one.presence for one in event.entrants.all()] == ["resting", "in"]
    assert seated(later(event, 61)) == []
    assert not page_of(ben, match).find(id="pause")


def test_a_streak_is_shown_and_the_entrants_page_adds_it_up(ann, ben):
    event = on_a_streak(ann, ben)
    assert "On a streak: the next result counts double." in page_of(ann, event).text
    assert "On a streak: the next" not in page_of(ben, event).text
    text = page_of(ben, address(event, "entrant", entrant(event, ann).pk)).text
    assert "Match 2 1 1" in text
    assert "Match 3 1 doubled 2" in text
    assert "In all 4" in text


def test_when_time_is_up_the_page_says_so_and_offers_no_way_back_in(ann, ben):
    event = arena_of(ann, ben)
    all_come(match_of(event, ann))
    entries.sit_out(event.code, ben, entrant(event, ben).pk)
    text = page_of(ben, run_out(event)).text
    assert "Time is up" in text
    assert "Play again" not in text


def test_every_page_of_an_arena_opens_while_it_runs_and_afterwards(ann, ben):
    event = on_a_streak(ann, ben)
    prints = [address(event, "print", what) for what in ("standings", "seating", "certificates")]
    pages = [address(event, name) for name in ("desk", "standings", "log", "tables")]
    for _ in range(2):
        for one in [event, event.club, reverse("home"), *pages, prints[0], prints[2]]:
            assert "round 0" not in (text := page_of(ann, one).text).lower()
            assert "Round 1" not in text
        page_of(ann, prints[1])
        event = run_out(event) if not event.ended_at else event
    assert browser_of(ann).get(address(event, "round", 1)).status_code == 404


def test_files_and_the_api_have_an_arenas_figures_and_no_childs_name(ann):
    child = account("Kimberley", parent=ann)
    club = club_of(ann, public=True)
    club.members.create(player=child, role=Role.MEMBER)
    event = arena_of(ann, club=club, start=False)
    entries.enter(event.code, ann, child)
    organising.start(event.code, ann)
    for _ in range(3):
        event = later(wins(worked(event), child), 5)
    found = Client().get(f"/api/v1/events/{event.code}").json()
    best = found["standings"][0]
    assert (best["score"], best["is_on_streak"]) == (4, True)
    assert best["tie_breaks"] == {"tables": 3, "card_points": 0}
    assert found["event"]["clock_ends_at"]
    pages = [event.get_absolute_url(), address(event, "entrant", entrant(event, ann).pk)]
    assert not any("Kimberley" in Client().get(one).text for one in pages)
    rows = browser_of(ann).get(address(run_out(event), "results", "csv")).text.splitlines()
    assert "score,tables,card_points" in rows[0]
    assert "Kimberley,4.0,3.0" in rows[1]


def test_over_days_the_page_lists_ones_games_and_says_how_long_and_how_many_at_once():
    players = people(4)
    event = event_of(*players, format="round_robin", over_days=True)
    page = page_of(players[0], event)
    for words in ("3 games are under way.", "days in all", "12 at a time", "Tables in play: 6"):
        assert words in page.text
    assert not [one for one in page.find(id="you-1") if "data-entrant" in one]
    assert "More time for each turn" in page_of(players[0], address(event, "desk")).text
    assert "Go to table" not in page_of(players[0], reverse("home")).text


def test_a_cup_over_days_does_not_hide_an_arena_that_is_on_from_the_clubs_page(ann, ben):
    cup = event_of(ann, ben, format="round_robin", over_days=True)
    assert "Go to my table" in page_of(ben, cup.club).text
    arena_of(club=cup.club)
    assert "Join in" in page_of(ben, cup.club).text


def test_a_table_that_is_called_off_says_why_and_leads_back_to_the_arena(ann, ben, outsider):
    event = arena_of(ann, ben)
    match = match_of(event, ann)
    entries.sit_out(event.code, ben, entrant(event, ben).pk)
    page = page_of(ann, match)
    assert "Somebody paused or did not come" in page.text
    assert (len(page.find(id="next-table")), page_of(outsider, match).find(id="next-table")) == (
        1,
        [],
    )


def test_a_series_of_arenas_has_its_bots_on_each_date_and_ends_if_nobody_comes(ann):
    first = f"{timezone.now() + timedelta(days=2):%Y-%m-%dT%H:%M}"
    make(ann, format="arena", arena_bots=2, starts_at=first, repeat="weekly")
    assert list(Event.objects.values_list("arena_bots", flat=True)) == [2] * 8
    event = Event.objects.earliest("starts_at")
    Event.objects.filter(pk=event.pk).update(starts_at=timezone.now(), due_at=timezone.now())
    event = run_out(worked(event))
    assert (event.stage, event.entrants.count(), event.tables.count()) == ("finished", 2, 0)
    assert "before any table was played" in page_of(ann, event).text
