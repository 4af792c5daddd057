from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.models import Rating
from games.tables.refusals import Refusal
from tests.conftest import browser_of
from tests.games.setups import together
from tests.rig.pages import Page
from tests.tournaments.setups import (
    club_of,
    decided,
    entrant,
    event_of,
    logged_actions,
    match_of,
    people,
    played_to_the_end,
    scores,
    worked,
)
from tournaments.events import entries, organising
from tournaments.models import Event

pytestmark = pytest.mark.django_db


def test_late_entry_and_sitting_out_score_nothing_for_the_rounds_missed(ann, ben, outsider):
    event = event_of(ann, ben, club=club_of(ann, ben, outsider), table_size=3, rounds=3)
    entries.enter(event.code, outsider, outsider)
    entries.sit_out(event.code, ann, entrant(event, ann).pk)
    decided(match_of(event, ann))
    assert {seat.player for seat in match_of(worked(event), ben).people} == {ben, outsider}
    entries.come_back(event.code, ann, entrant(event, ann).pk)
    assert scores(played_to_the_end(event)) == {"Ann": 2, "Ben": 1.5, "Olga": 0}
    assert logged_actions(event)[1:4] == [
        "Olga entered late.",
        "Ann is sitting out.",
        "Ann came back.",
    ]


def test_nobody_enters_a_knockout_once_it_is_drawn(ann, ben, outsider):
    event = event_of(ann, ben, club=club_of(ann, ben, outsider), format="knockout")
    with pytest.raises(Refusal, match="knockout is drawn"):
        entries.enter(event.code, outsider, outsider)


def test_the_waiting_list_moves_up_in_order():
    players = people(5)
    event = event_of(*players, cap=2, start=False)
    assert (
        "Number 2 on the waiting list"
        in Page(browser_of(players[3]).get(event.get_absolute_url())).text
    )
    entries.withdraw(event.code, players[1], entrant(event, players[1]).pk)
    assert list(event.entrants.values_list("presence", flat=True)) == [
        "in",
        "in",
        "listed",
        "listed",
    ]
    organising.edit(event.code, players[0], cap=3)
    assert entrant(event, players[3]).presence == "in"
    with pytest.raises(Refusal, match="3 have entered"):
        organising.edit(event.code, players[0], cap=2)
    with pytest.raises(Refusal, match="room for 0 more"):
        entries.add_bots(event.code, players[0], 1, "tips")


@pytest.mark.django_db(transaction=True)
def test_the_last_place_goes_to_one_of_those_who_ask_together():
    owner, *others = people(5)
    event = event_of(owner, club=club_of(owner, *others), cap=2, start=False)
    together(*(partial(entries.enter, event.code, one, one) for one in others))
    assert event.entrants.filter(presence="in").count() == 2


def starts_in(event, **delay):
    when = timezone.now() + timedelta(**delay)
    Event.objects.filter(pk=event.pk).update(starts_at=when, due_at=when)


def test_it_starts_on_time_with_those_who_checked_in_and_the_list_fills_their_places():
    players = people(4)
    soon = timezone.now() + timedelta(hours=2)
    event = event_of(*players, cap=2, check_in=True, starts_at=soon, start=False)
    with pytest.raises(Refusal, match="last hour"):
        entries.check_in(event.code, players[0], entrant(event, players[0]).pk)
    starts_in(event, minutes=59)
    for player in (players[3], players[2], players[0]):
        entries.check_in(event.code, player, entrant(event, player).pk)
    assert worked(event).stage == "open"
    starts_in(event, seconds=-1)
    assert worked(event).stage == "running"
    assert list(event.entrants.values_list("presence", flat=True)) == [
        "in",
        "missed",
        "in",
        "missed",
    ]


def test_the_opening_of_check_in_counts_a_version_so_that_open_pages_show_it(ann, monkeypatch):
    start = timezone.now() + timedelta(hours=2)
    event = event_of(ann, check_in=True, starts_at=start, start=False)
    monkeypatch.setattr(timezone, "now", lambda: start - timedelta(minutes=59))
    later = worked(event)
    assert (later.version, later.stage, later.due_at) == (event.version + 1, "open", start)


def test_with_too_few_at_the_set_time_it_stays_open_and_says_so(ann):
    event = event_of(ann, start=False)
    starts_in(event, seconds=-1)
    assert (worked(event).stage, logged_actions(event)) == (
        "open",
        ["It was time to start, but fewer than two were ready."],
    )
    assert "Too few were ready" in Page(browser_of(ann).get(event.get_absolute_url())).text


def test_seeds_come_from_ratings_or_from_the_organiser():
    players = people(4)
    for player, mu in ((players[2], 1700), (players[3], 1600), (players[0], 1400)):
        Rating.objects.create(player=player, game="classic", mu=mu)
    Rating.objects.create(player=players[0], game="duel", mu=2000)
    event = event_of(*players, format="knockout")
    assert event.seeds == [entrant(event, players[n]).pk for n in (2, 3, 1, 0)]
    event = event_of(*players, club=event.club, format="knockout", seeding="hand", start=False)
    for player, seed in ((0, 1), (3, 2), (1, 1)):
        organising.set_seed(event.code, players[0], entrant(event, players[player]).pk, seed)
    organising.start(event.code, players[0])
    assert worked(event).seeds == [entrant(event, players[n]).pk for n in (1, 0, 3, 2)]
