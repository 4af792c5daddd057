"""An arena, from its start to its final places."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Notification
from games.models import Match, Verdict
from games.tables import assigned, blocks, presence
from games.tables.refusals import Refusal
from tests.conftest import account
from tests.tournaments.arena_setups import arena_of, later, run_out, seated, wins
from tests.tournaments.setups import (
    all_come,
    club_of,
    entrant,
    logged_actions,
    match_of,
    open_matches,
    people,
    played_out,
    scores,
    step,
    time_is_up,
    worked,
)
from tournaments import tasks
from tournaments.events import corrections, entries, group_entries, locking, organising, running
from tournaments.events.free_entrants import whereabouts
from tournaments.events.modes import mode_of
from tournaments.models import Assignment, Event, EventTable, Person, Role

pytestmark = pytest.mark.django_db


def presences(event):
    return {str(one): one.presence for one in event.entrants.filter(bot="")}


def test_two_people_are_seated_again_once_they_have_read_their_result(ann, ben):
    event = arena_of(ann, ben)
    assert 44 * 60 < event.seconds_left <= 45 * 60
    played_out(all_come(match_of(event, ann)), ann, ben)
    event = worked(event)
    assert seated(event) == []
    assert event.due_at == match_of(event, ann).finished_at + timedelta(seconds=5)
    assert seated(later(event, 5)) == [["Ann", "Ben"]]
    assert sorted(scores(event).values()) == [0, 1]


def test_those_who_have_just_met_wait_for_new_faces_but_not_for_long():
    a, b, c, d = people(4)
    event = arena_of(a, b, c, d)
    first = seated(event)
    event = later(wins(event, a), 14)
    assert len(seated(event)) == 1
    other = next(one for one in (b, c, d) if str(one) in seated(event)[0])
    event = later(wins(event, other), 5)
    assert len(seated(event)) == 2
    assert not any(table in first for table in seated(event))
    again = seated(event)
    assert seated(later(wins(event, a), 26)) == again


def test_bots_fill_tables_and_never_play_alone(ann, ben):
    event = arena_of(ann, club=club_of(ann, ben), bots=7, table_size=4)
    assert [len(table) for table in seated(event)] == [4]
    entries.enter(event.code, ben, ben)
    assert len(seated(worked(event))) == 1
    assert [len(table) for table in seated(later(event, 13))] == [4, 4]
    wins(wins(event, ann), ben)
    (table,) = seated(later(event, 5))
    assert {"Ann", "Ben"} < set(table)
    assert len(table) == 4


def test_it_starts_on_time_with_nobody_and_seats_those_who_come_late(ann, ben):
    soon = timezone.now() + timedelta(seconds=60)
    event = arena_of(club=club_of(ann, ben), start=False, starts_at=soon)
    Event.objects.update(starts_at=timezone.now(), due_at=timezone.now())
    event = worked(event)
    assert event.stage == "running"
    entries.enter(event.code, ann, ann)
    event = later(event, 600)
    assert event.due_at == event.clock_ends_at
    entries.enter(event.code, ben, ben)
    assert seated(worked(event)) == [["Ann", "Ben"]]


def test_one_in_which_nothing_was_played_places_nobody(ann):
    event = run_out(arena_of(ann))
    assert (event.stage, entrant(event, ann).place) == ("finished", None)
    assert not Notification.objects.filter(kind="event-result")


def test_somebody_who_does_not_come_forfeits_in_half_a_minute_and_is_paused(ann, ben):
    event = arena_of(ann, ben, grace_seconds=300)
    match = assigned.arrive(match_of(event, ann).code, ann)
    assert match.due_at - match.created_at <= timedelta(seconds=30)
    time_is_up(match)
    event = later(worked(event), 60)
    assert (scores(event), seated(event)) == ({"Ann": 1, "Ben": 0}, [])
    assert presences(event) == {"Ann": "in", "Ben": "resting"}
    assert "Ben was away from their table, and was paused." in logged_actions(event)
    entries.come_back(event.code, ben, entrant(event, ben).pk)
    assert seated(worked(event)) == [["Ann", "Ben"]]


def test_bots_whose_person_does_not_come_neither_play_nor_score(ann):
    event = arena_of(ann, bots=3, table_size=4)
    assert time_is_up(match_of(event, ann)).status == "void"
    event = later(worked(event), 60)
    assert [str(one) for one in Assignment.objects.all()] == ["Ann"]
    assert set(event.entrants.exclude(bot="").values_list("presence", flat=True)) == {"in"}
    assert (presences(event), seated(event)) == ({"Ann": "resting"}, [])


def test_after_one_missed_turn_a_bot_plays_on_and_the_walker_is_last_and_paused(ann, ben):
    event = arena_of(ann, ben, options={"game": "classic", "rounds": 1})
    match = played_out(all_come(match_of(event, ann)), ann)
    assert match.seat_of(ben.pk).missed == 1
    event = worked(event)
    assert scores(event) == {"Ann": 1, "Ben": 0}
    assert presences(event) == {"Ann": "in", "Ben": "resting"}


def test_when_everybody_walks_off_everybody_is_paused(ann, ben):
    event = arena_of(ann, ben)
    played_out(all_come(match_of(event, ann)))
    assert set(presences(worked(event)).values()) == {"resting"}


def test_resigning_pauses_unless_the_player_has_since_asked_to_play_again():
    a, b, c = people(3)
    event = arena_of(a, b, c, table_size=3)
    match = all_come(match_of(event, a))
    presence.resign(match.code, b, match.seat_of(b.pk).pk)
    entries.sit_out(event.code, b, entrant(event, b).pk)
    entries.come_back(event.code, b, entrant(event, b).pk)
    presence.resign(match.code, c, match.seat_of(c.pk).pk)
    assert list(presences(worked(event)).values()) == ["in", "in", "resting"]


@pytest.mark.parametrize("leave", [entries.sit_out, entries.withdraw])
def test_leaving_just_as_a_table_opens_costs_nothing_and_frees_the_others(leave):
    a, b, c = people(3)
    event = arena_of(a, b, c, table_size=3)
    leave(event.code, c, entrant(event, c).pk)
    assert seated(worked(event)) == [["Sample0", "Sample1"]]
    assert (event.tables.count(), scores(event)) == (1, {})


def test_pausing_during_a_game_leaves_it_to_finish_and_count(ann, ben):
    event = arena_of(ann, ben)
    match = all_come(match_of(event, ann))
    entries.sit_out(event.code, ben, entrant(event, ben).pk)
    played_out(match, ann, ben)
    event = later(worked(event), 60)
    assert (sum(scores(event).values()), seated(event)) == (1, [])


def test_when_time_is_up_a_dealt_table_counts_and_no_other_starts(outsider):
    players = people(4)
    event = arena_of(*players, club=club_of(*players, outsider))
    dealt, waiting = open_matches(event)
    dealt = all_come(dealt)
    event = run_out(event)
    assert (event.stage, open_matches(event)) == ("running", [dealt])
    assert Match.objects.get(pk=waiting.pk).status == "void"
    with pytest.raises(Refusal, match="no round left"):
        entries.enter(event.code, outsider, outsider)
    dealt = played_out(dealt, *players)
    event = worked(event)
    assert event.stage == "finished"
    winner = event.entrants.get(place=1)
    assert (dealt.seat_of(winner.player_id).place, winner.club_points) == (1, 2)
    assert Notification.objects.filter(kind="event-result").count() == 4


def test_the_organisers_pause_stops_the_clock_and_the_seating(ann, ben):
    event = arena_of(ann, ben)
    organising.pause(event.code, ann)
    event = wins(event, ann)
    Event.objects.update(paused_at=event.paused_at - timedelta(hours=2))
    assert seated(later(event, 2 * 60 * 60)) == []
    organising.resume(event.code, ann)
    event = worked(event)
    assert seated(event) == [["Ann", "Ben"]]
    assert 44 * 60 < event.seconds_left <= 45 * 60


def test_more_time_lengthens_it_even_after_time_was_called_but_only_so_far(ann, ben):
    event = arena_of(ann, ben)
    all_come(match_of(event, ann))
    organising.give_time(event.code, ann, 15)
    assert 59 * 60 < worked(event).seconds_left <= 60 * 60
    with pytest.raises(Refusal, match="12 hours left at most"):
        organising.give_time(event.code, ann, 12 * 60)
    organising.give_time(run_out(event).code, ann, 10)
    assert seated(later(wins(event, ann), 5)) == [["Ann", "Ben"]]
    assert "The arena was made longer by 10 minutes." in logged_actions(event)


def test_cancelling_stops_its_tables(ann, ben):
    event = arena_of(ann, ben)
    all_come(match_of(event, ann))
    organising.cancel(event.code, ann)
    assert later(event, 60).tables.get().match.ended == "abandoned"


def test_a_correction_changes_the_streak_after_it_and_the_final_places(ann, ben):
    event = arena_of(ann, ben)
    for winner in (ann, ann, ann, ben, ben):
        event = later(wins(event, winner), 5)
    event = run_out(event)
    assert (scores(event), entrant(event, ann).place) == ({"Ann": 4, "Ben": 2}, 1)
    second, places = event.tables.all()[1], {entrant(event, ben).pk: 1, entrant(event, ann).pk: 2}
    corrections.correct(event.code, ann, second.pk, places, "Mixed up", corrections.APPLY)
    assert (scores(event), entrant(event, ann).place) == ({"Ann": 2, "Ben": 3}, 2)
    assert logged_actions(event)[-1] == "The result of match 2 was corrected."


def test_only_the_first_table_is_news_also_for_somebody_who_was_entered_late(ann, ben):
    event = arena_of(ann, club=club_of(ann, ben))
    entries.enter(event.code, ann, ben)
    assert seated(later(wins(worked(event), ann), 5)) == [["Ann", "Ben"]]
    told = Notification.objects.filter(kind="table-ready")
    assert sorted(str(one.player) for one in told) == ["Ann", "Ben"]


def test_a_block_keeps_two_apart_and_a_guardians_covers_their_child(ann, ben):
    child = account("Kim", parent=ben)
    club = club_of(ann, ben)
    club.members.create(player=child, role=Role.MEMBER)
    blocks.block(ann, ben)
    event = arena_of(ann, club=club, start=False)
    entries.enter(event.code, ben, child)
    organising.start(event.code, ann)
    assert seated(later(worked(event), 600)) == []
    entries.enter(event.code, ben, ben)
    entries.add_bots(event.code, ann, 1, "tips")
    assert seated(worked(event)) == [["Ann", "Pip"], ["Ben", "Kim"]]


def test_only_five_rated_games_a_day_count_between_the_same_two(ann, ben):
    event = arena_of(ann, ben, rated=True, options={"game": "classic", "rounds": 1})
    verdicts = []
    for _ in range(6):
        match = played_out(all_come(match_of(event, ann)), ann, ben)
        event = later(worked(event), 5)
        verdicts.append(match.seats.get(player=ann).verdict)
    assert verdicts == [Verdict.COUNTED] * 5 + [Verdict.DAILY_LIMIT]


def test_the_sweep_alone_finds_each_deadline_and_a_repeated_task_seats_nobody_twice(
    ann, ben, monkeypatch
):
    event = wins(arena_of(ann, ben), ann)
    monkeypatch.setattr(tasks, "queue_advance", (queued := []).append)
    now = timezone.now
    for seconds, stage in ((6, "running"), (46 * 60, "finished")):
        monkeypatch.setattr(timezone, "now", lambda s=seconds: now() + timedelta(seconds=s))
        for _ in range(3):
            tasks.sweep()
            for code in queued * 2:
                tasks.advance(code)
            queued.clear()
        assert Event.objects.get().stage == stage
        assert len(open_matches(event)) == (stage == "running")


def test_a_step_worked_out_before_somebody_paused_is_not_taken(ann, ben, monkeypatch):
    event = wins(arena_of(ann, ben), ann)
    take = running._take_step

    def pause_first(*args):
        monkeypatch.undo()
        entries.sit_out(event.code, ben, entrant(event, ben).pk)
        take(*args)

    monkeypatch.setattr(running, "_take_step", pause_first)
    assert seated(later(event, 5)) == []


@pytest.mark.parametrize(("entrants", "tables"), [(4, 4), (20, 300)])
def test_a_step_takes_the_same_queries_however_much_has_been_played(
    entrants, tables, django_assert_num_queries
):
    event = arena_of(*people(entrants), start=False)
    ids = list(event.entrants.values_list("pk", flat=True))
    played = EventTable.objects.bulk_create(
        EventTable(event=event, round=n + 1, number=1, outcome="awarded") for n in range(tables)
    )
    Assignment.objects.bulk_create(
        Assignment(
            table=one,
            round=one.round,
            number=seat,
            place=seat + 1,
            entrant_id=ids[(one.round + seat) % entrants],
        )
        for one in played
        for seat in range(2)
    )
    Event.objects.update(round_number=tables)
    organising.start(event.code, event.club.members.order_by("-role").first().player)
    with django_assert_num_queries(20):
        running.advance(event.code)
    assert len(seated(event)) == entrants / 2
    with django_assert_num_queries(3):
        running.advance(event.code)


def test_over_days_it_deals_at_once_and_runs_for_days(ann, ben):
    event = arena_of(ann, ben, over_days=True, arena_days=10)
    assert mode_of(event).expected_length == timedelta(days=10)
    match = step(match_of(event, ann))
    assert (match.status, match.turn_seconds) == ("playing", 24 * 60 * 60)
    played_out(match, ann, ben)
    event = worked(event)
    assert seated(event) == [["Ann", "Ben"]]
    match = step(match_of(event, ann))
    event = run_out(event)
    assert event.stage == "running"
    played_out(match, ann, ben)
    assert worked(event).stage == "finished"
    assert sum(scores(event).values()) == 2


@pytest.mark.parametrize(("tables", "tasks_queued"), [(300, 1), (301, 0)])
def test_a_long_arena_leaves_its_changes_to_the_sweep(
    ann, tables, tasks_queued, monkeypatch, django_capture_on_commit_callbacks
):
    event = arena_of(ann)
    Event.objects.update(round_number=tables)
    monkeypatch.setattr(locking, "queue_advance", (queued := []).append)
    with django_capture_on_commit_callbacks(execute=True):
        entries.add_bots(event.code, ann, 1, "tips")
    assert (len(queued), list(running.due_events())) == (tasks_queued, [event])


@pytest.mark.parametrize("meanwhile", ["seated", "paused"])
def test_a_change_between_the_two_readings_of_a_step_seats_nobody_wrongly(
    ann, ben, meanwhile, monkeypatch
):
    event = wins(arena_of(ann, ben), ann)
    read = running.programme_of

    def change_first(seen):
        monkeypatch.undo()
        if meanwhile == "seated":
            running.advance(event.code)  # as another worker would
        else:
            entries.sit_out(event.code, ben, entrant(event, ben).pk)
        return read(seen)

    monkeypatch.setattr(running, "programme_of", change_first)
    assert later(event, 5).tables.count() == {"seated": 2, "paused": 1}[meanwhile]


def test_one_to_which_nobody_came_has_no_winner(ann, ben):
    event = arena_of(ann, ben, bots=1)
    time_is_up(match_of(event, ann))
    event = run_out(worked(event))
    assert (event.stage, event.entrants.exclude(place=None).count()) == ("finished", 0)
    assert not Notification.objects.filter(kind="event-result")


def test_a_bot_that_was_never_needed_is_not_placed_above_somebody_who_lost(ann, ben):
    event = run_out(wins(arena_of(ann, ben, bots=2), ann))
    assert scores(event) == {"Ann": 1, "Ben": 0}
    assert [one.place for one in event.entrants.order_by("pk")] == [1, 2, None, None]


@pytest.mark.parametrize(("cap", "bots"), [(8, 3), (3, 2)])
def test_its_own_bots_are_entered_at_the_start_as_far_as_there_is_room(ann, cap, bots):
    event = arena_of(ann, arena_bots=3, cap=cap, start=False)
    assert event.entrants.count() == 1
    organising.start(event.code, ann)
    assert (event.entrants.exclude(bot="").count(), len(seated(worked(event)))) == (bots, 1)


def test_a_class_that_is_entered_late_is_told_and_is_not_seated_before_those_who_waited(ann):
    pupils = people(2)
    event = later(arena_of(ann, club=club_of(ann, *pupils)), 600)
    roster = [Person.objects.create(club=event.club, name=str(one), player=one) for one in pupils]
    group_entries.enter_people(event.code, ann, roster)
    waited = whereabouts(event, timedelta()).waited
    assert [waited[entrant(event, one).pk].seconds > 60 for one in (ann, *pupils)] == [1, 0, 0]
    assert "Ann" in seated(worked(event))[0]
    assert Notification.objects.filter(kind="table-ready").count() == 2
