"""An event over days: tables that simply start, side by side in a round robin."""

from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Notification
from games.models import Match
from games.tables import assigned, holidays, play
from games.tables.next_game import next_waiting
from tests.tournaments.setups import (
    club_of,
    entrant,
    event_of,
    logged_actions,
    match_of,
    open_matches,
    people,
    played_out,
    scores,
    step,
    worked,
)
from tournaments.events import entries, organising
from tournaments.events.modes import mode_of
from tournaments.formats import side_by_side
from tournaments.formats.catalogue import FORMATS

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)
# With hands this large, everybody has a choice to make.
LONG = {"game": "classic", "rounds": 1, "hand_size": 13}


def dealt(event):
    """The event after the worker has dealt its new tables."""
    for match in open_matches(event := worked(event)):
        if match.status == "waiting":
            step(match)
    return event


def cup_of(*players, **settings):
    usual = {"over_days": True, "format": "round_robin", "turn_seconds": 86400}
    return dealt(event_of(*players, **usual | settings))


def between(event, one, other):
    return next(m for m in open_matches(event) if m.seat_of(one.pk) and m.seat_of(other.pk))


def mover(match):
    return next(seat.player for seat in match.seated if seat.has_turn)


def time_left(match):
    return Match.objects.get(pk=match.pk).due_at - timezone.now()


@pytest.mark.parametrize("name", [name for name, one in FORMATS.items() if not one.is_timed])
def test_every_format_plays_to_its_end_with_nobody_coming_to_a_table(name):
    players = people(3)
    event = cup_of(*players, format=name, finale="table", finalists=2)
    while not event.ended_at:
        matches = open_matches(event)
        assert matches
        for match in matches:
            played_out(match, *players)
        event = dealt(event)
    assert event.entrants.filter(place=1).count() == 1
    assert not Notification.objects.filter(kind="table-ready")


def test_its_table_is_a_slow_game_with_turn_news_next_game_and_holidays(ann, ben):
    event = cup_of(ann, ben)
    first = mover(match := match_of(event, ann))
    assert (match.plays_forced, assigned.awaited_seats(ann)) == (True, [])
    assert [one.player for one in Notification.objects.filter(kind="turn")] == [first]
    assert next_waiting(first.pk, after="") == match
    holidays.start(first, 5)
    assert 5.9 * DAY < time_left(match) < 6.1 * DAY


def test_a_turn_against_a_bot_is_news_too(ann):
    match = match_of(cup_of(ann, bots=1, options=LONG), ann)
    while not match.on_clock:
        match = step(match)
    assert Notification.objects.filter(kind="turn", player=ann).exists()


def test_a_round_robin_opens_every_game_at_once_and_counts_those_that_end():
    players = people(5)
    event = cup_of(*players)
    assert len(open_matches(event)) == 10
    last = played_out(open_matches(event)[-1], *players)
    winner = next(str(seat.player) for seat in last.seated if seat.place == 1)
    assert scores(worked(event)) == {str(one): str(one) == winner for one in players}


def test_nobody_has_more_open_than_the_bound_and_the_rest_follow(monkeypatch):
    monkeypatch.setattr(side_by_side, "MOST_AT_ONCE", 2)
    players = people(5)
    event, most = cup_of(*players), 0
    while not event.ended_at:
        matches = open_matches(event)
        most = max(most, *Counter(seat.player for one in matches for seat in one.seated).values())
        played_out(matches[0], *players)
        event = dealt(event)
    assert (most, event.tables.filter(outcome="played").count()) == (2, 10)


def test_a_late_entry_gets_a_game_with_everybody_at_once():
    *early, late = people(4)
    event = cup_of(*early, club=club_of(*early, late))
    entries.enter(event.code, late, late)
    assert all(between(dealt(event), late, other) for other in early)
    assert len(open_matches(event)) == 6


def test_withdrawing_forfeits_each_open_game_and_keeps_those_that_were_played():
    a, b, c, d = people(4)
    event = cup_of(a, b, c, d)
    played_out(between(event, a, d), a, d)
    before = scores(worked(event))
    entries.withdraw(event.code, d, entrant(event, d).pk)
    assert scores(worked(event)) == before | {"Sample1": 1, "Sample2": 1}
    assert event.tables.filter(outcome="forfeit").count() == 2


def test_somebody_who_never_moves_forfeits_after_two_turns_and_is_withdrawn(ann, ben):
    event = cup_of(ann, ben, format="swiss", options=LONG)
    assert played_out(match_of(event, ann), ann).seat_of(ben.pk).missed == 2
    event = worked(event)
    assert (scores(event), event.tables.get().outcome) == ({"Ann": 1, "Ben": 0}, "forfeit")
    assert entrant(event, ben).presence == "out"
    assert 0.9 * DAY < event.last_call - timezone.now() <= DAY


def test_two_who_never_move_both_forfeit_and_side_by_side_keep_their_other_games():
    a, b, c = people(3)
    event = cup_of(a, b, c, options=LONG)
    played_out(between(event, a, b))
    event = worked(event)
    assert (sum(scores(event).values()), len(open_matches(event))) == (0, 2)
    assert [one.presence for one in event.entrants.all()] == ["in"] * 3


def test_somebody_who_moved_and_then_stayed_away_is_placed_last(ann, ben):
    event = cup_of(ann, ben, options=LONG | {"rounds": 2})
    gone = mover(match := match_of(event, ann))
    match = play.make_move(
        match.code, match.view_from(match.state.turn).legal[0], match.version, gone
    )
    played_out(match, *{ann, ben} - {gone})
    own = entrant(worked(event), gone).assignments.get()
    assert (own.place, own.absent) == (2, False)


def test_a_pause_stops_every_clock_but_no_move_and_gives_a_whole_turn_back(ann, ben):
    event = cup_of(ann, ben, options=LONG)
    organising.pause(event.code, ann)
    match = match_of(event, ann)
    assert match.due_at is None
    move = match.view_from(match.state.turn).legal[0]
    assert play.make_move(match.code, move, match.version, mover(match)).due_at is None
    organising.resume(event.code, ann)
    assert 0.99 * DAY < time_left(match) < 1.01 * DAY


def test_more_time_goes_on_each_running_clock(ann, ben):
    event = cup_of(ann, ben)
    organising.give_time(event.code, ann, 2 * 24 * 60)
    assert 2.99 * DAY < time_left(match_of(event, ann)) < 3.01 * DAY
    assert logged_actions(event)[-1] == "Each turn under way was made longer by 2 days."


def test_an_event_with_only_a_slow_clock_still_waits_for_its_players_round_by_round():
    players = people(4)
    event = event_of(*players, format="round_robin", turn_seconds=86400)
    matches = open_matches(event)
    assert [(one.kind, one.on_clock) for one in matches] == [("tournament", True)] * 2
    assert mode_of(event).expected_length == timedelta(hours=2)
