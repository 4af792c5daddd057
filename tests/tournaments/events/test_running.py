from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F
from django.utils import timezone

from games.engine.records import verify_record
from games.history.records import record_of
from games.models import Match, Rating
from games.tables import assigned, presence
from games.tables.refusals import Refusal
from games.tasks import housekeeping, settling
from tests.conftest import account, browser_of
from tests.games.finished import QUICK
from tests.games.setups import fresh, played_out, together
from tests.rig.pages import Page
from tests.tournaments.setups import (
    all_come,
    club_of,
    decided,
    entrant,
    event_of,
    logged_actions,
    match_of,
    open_matches,
    people,
    played_to_the_end,
    scores,
    step,
    time_is_up,
    worked,
)
from tournaments import tasks
from tournaments.clubs import membership
from tournaments.events import entries, organising, results, running
from tournaments.formats.programme import Programme
from tournaments.models import Event

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "settings",
    [
        {"format": "mixer", "table_size": 3, "finale": "table", "finalists": 3},
        {"format": "swiss", "finale": "knockout", "finalists": 4, "third_place": True},
        {"format": "round_robin"},
        {"format": "knockout", "table_size": 3, "through": 1},
        {"format": "double"},
    ],
    ids=lambda settings: settings["format"],
)
def test_each_format_runs_from_its_entries_to_its_places(settings):
    players = people(5)
    event = played_to_the_end(event_of(*players, **settings))
    places = [entrant(event, player).place for player in players]
    assert (event.stage, places[0], None in places) == ("finished", 1, False)
    assert entrant(event, players[0]).club_points == 5
    assert not Match.objects.filter(finished_at=None).exists()


def test_bots_play_their_tables_out_and_the_drawn_leader_leads(ann):
    event = played_to_the_end(
        event_of(ann, bots=10, table_size=4, options={"game": "classic", "rounds": 1})
    )
    assert event.tables.count() == 6
    for table in event.tables.all():
        match, assignments = table.match, list(table.assignments.all())
        seats = [assignment.entrant.occupant.seat_at(match) for assignment in assignments]
        assert match.rounds.first().moves.first().seat == seats[0]
        assert [(seat.number - seats[0].number) % match.size for seat in seats] == list(
            range(match.size)
        )
        assert [(c.place, c.total, c.points) for c in assignments] == [
            (seat.place, seat.total, seat.total) for seat in seats
        ]
        assert seats[0].result.in_tournament
        verify_record(record_of(match))


def test_the_last_table_still_playing_is_waited_for():
    event = event_of(*people(4))
    first, last = open_matches(event)
    decided(first)
    assert worked(event).tables.count() == 2
    decided(last)
    assert worked(event).tables.count() == 4


@pytest.mark.django_db(transaction=True)
def test_two_tables_finishing_together_and_tasks_delivered_twice_seat_one_next_round():
    event = event_of(*people(4), rated=True, options={"game": "classic", **QUICK})
    matches = open_matches(event)
    for match in matches:
        played_out(all_come(match))
    together(*(partial(settling.settle, match.code) for match in matches * 2))
    together(*[partial(tasks.advance, event.code)] * 4)
    assert list(worked(event).tables.values_list("round", flat=True)) == [1, 1, 2, 2]
    assert sorted(scores(event).values()) == [0, 0, 1, 1]
    assert set(Rating.objects.values_list("matches", flat=True)) == {1}


def test_a_draw_is_thrown_away_if_somebody_leaves_while_it_is_worked_out(monkeypatch):
    *_, leaver = players = people(5)
    event = event_of(*players, start=False, table_size=3)
    organising.start(event.code, players[0])
    read = running.programme_of

    def read_and_leave(event):
        programme = read(event)
        entries.withdraw(event.code, leaver, entrant(event, leaver).pk)
        monkeypatch.undo()
        return programme

    monkeypatch.setattr(running, "programme_of", read_and_leave)
    assert [table.assignments.count() for table in worked(event).tables.all()] == [2, 2]


def test_a_no_show_forfeits_and_is_withdrawn_and_can_come_back_for_nothing(ann, ben):
    event = event_of(ann, ben, *people(2), rounds=3)
    match = match_of(event, ben)
    (other,) = (seat.player for seat in match.people if seat.player != ben)
    assigned.arrive(match.code, other)
    assert step(match).status == "waiting"
    assert time_is_up(match).status == "void"
    assert (
        "not being played"
        in Page(browser_of(other).get(f"/tables/{match.code}/scores/", follow=True)).text
    )
    assert (
        browser_of(other)
        .post(f"/tables/{match.code}/move/", {"move": "draw", "version": fresh(match).version})
        .status_code
        == 409
    )
    assert entrant(worked(event), ben).presence == "out"
    assert logged_actions(event)[-1] == "Ben did not come to round 1, and was withdrawn."
    assert (scores(event)["Ben"], scores(event)[other.name]) == (0, 1)
    decided(open_matches(event)[0])
    assert not entrant(worked(event), ben).assignments.filter(round=2).exists()
    entries.come_back(event.code, ben, entrant(event, ben).pk)
    event = played_to_the_end(event)
    assert list(
        entrant(event, ben).assignments.order_by("round").values_list("round", flat=True)
    ) == [
        1,
        3,
    ]
    assert scores(event)["Ben"] <= 1


def test_a_bigger_table_starts_without_its_no_show_who_is_withdrawn_at_once(ann, ben, outsider):
    event = event_of(ann, ben, outsider, table_size=3)
    match = match_of(event, ann)
    for player in (ann, outsider):
        assigned.arrive(match.code, player)
    match = time_is_up(match)
    assert (match.status, match.size) == ("playing", 2)
    assert entrant(worked(event), ben).presence == "out"
    entries.come_back(event.code, ben, entrant(event, ben).pk)
    presence.resign(match.code, ann, match.seat_of(ann.pk).pk)
    assert entrant(worked(event), ben).presence == "in"
    assert scores(event) == {"Olga": 1, "Ann": 0, "Ben": 0}


def last_call_passes(event):
    past = timezone.now() - timedelta(seconds=1)
    assert Event.objects.filter(pk=event.pk, due_at=F("last_call")).update(
        last_call=past, due_at=past
    )
    return worked(event)


def test_with_too_few_left_it_waits_a_while_for_them_and_then_ends_without_a_podium(ann, ben):
    event = event_of(ann, ben, rounds=3)
    time_is_up(match_of(event, ann))
    assert "Too few are left" in Page(browser_of(ann).get(worked(event).get_absolute_url())).text
    for player in (ann, ben):
        entries.come_back(event.code, player, entrant(event, player).pk)
    assigned.arrive(match_of(worked(event), ann).code, ann)
    time_is_up(match_of(event, ann))
    assert last_call_passes(worked(event)).stage == "finished"
    assert not Page(browser_of(ann).get(event.get_absolute_url())).find(id="podium")
    assert entrant(event, ann).club_points == 0


def test_a_task_that_runs_twice_does_not_cut_the_last_call_short(ann, ben, monkeypatch):
    event = event_of(ann, ben, rounds=3)
    time_is_up(match_of(event, ann))
    settling.settle_the_rest()
    next_step = Programme.next_step

    def overtaken(programme, chance):
        monkeypatch.undo()
        tasks.advance(event.code)
        return next_step(programme, chance)

    monkeypatch.setattr(Programme, "next_step", overtaken)
    tasks.advance(event.code)
    event.refresh_from_db()
    assert event.stage == "running"
    assert event.last_call


def test_withdrawing_before_the_deal_and_coming_back_is_no_no_show(ann, ben, outsider):
    event = event_of(ann, ben, outsider, table_size=3)
    for act in (entries.withdraw, entries.come_back):
        act(event.code, ben, entrant(event, ben).pk)
    all_come(match_of(event, ann))
    assert entrant(worked(event), ben).presence == "in"


def test_nobody_enters_once_the_last_round_is_seated(ann, ben, outsider):
    event = event_of(ann, ben, club=club_of(ann, ben, outsider), rounds=1, finale="table")
    with pytest.raises(Refusal, match="no round left"):
        entries.enter(event.code, outsider, outsider)


def test_no_award_overrules_a_finished_match_and_no_scorer_awards_their_own_table(ann, ben):
    event = event_of(ann, ben)
    event.club.members.filter(player=ben).update(role=2)
    to_ben = partial(
        results.award,
        event.code,
        table_id=event.tables.get().pk,
        reason="",
        places={entrant(event, ben).pk: 1},
    )
    with pytest.raises(Refusal, match="another scorer"):
        to_ben(ben)
    decided(match_of(event, ann))
    with pytest.raises(Refusal, match="already has its result"):
        to_ben(ann)


def test_withdrawing_gives_up_an_open_table_and_a_game_in_play():
    players = people(4)
    event = event_of(*players, format="knockout", seeding="lot")
    waiting, playing = open_matches(event)
    all_come(playing)
    leavers = [match.people[0].player for match in (waiting, playing)]
    assigned.arrive(waiting.code, waiting.people[1].player)
    for leaver in leavers:
        entries.withdraw(event.code, leaver, entrant(event, leaver).pk)
    step(waiting)
    (final,) = open_matches(worked(event))
    assert {seat.player for seat in final.people} == set(players) - set(leavers)
    with pytest.raises(Refusal, match="knockout has gone on"):
        entries.come_back(event.code, leavers[0], entrant(event, leavers[0]).pk)


def test_a_finalist_who_has_withdrawn_is_not_waited_for():
    event = event_of(*people(4), format="knockout")
    first, second = open_matches(event)
    decided(first)
    winner = min((seat.player for seat in first.people), key=lambda one: one.pk)
    entries.withdraw(event.code, winner, entrant(worked(event), winner).pk)
    decided(second)
    assert (worked(event).stage, entrant(event, winner).place) == ("finished", 2)
    assert event.tables.last().outcome == "forfeit"


def test_while_paused_nobody_forfeits_and_no_table_opens_and_every_deed_is_logged():
    owner, *_ = players = people(4)
    event = event_of(*players)
    first, second = open_matches(event)
    organising.give_time(event.code, owner, 10)
    assert fresh(first).due_at == first.due_at + timedelta(minutes=10)
    organising.pause(event.code, owner, "Tea")
    assert step(first).due_at is None
    organising.resume(event.code, owner)
    assert fresh(first).on_clock
    assert fresh(first).due_at > timezone.now() + timedelta(minutes=14)
    organising.pause(event.code, owner)
    decided(first), decided(second)
    assert worked(event).tables.filter(outcome="played").count() == event.tables.count() == 2
    organising.resume(event.code, owner)
    organising.set_rounds(worked(event).code, owner, 3)
    with pytest.raises(Refusal, match="Round 2 has already been seated"):
        organising.set_rounds(event.code, owner, 1)
    assert played_to_the_end(event).tables.count() == 6
    assert list(event.log.order_by("pk").values_list("action", "by", "reason")) == [
        *((action, owner.pk, "Tea" * (n == 2)) for n, action in enumerate(ACTIONS)),
        ("finished", None, ""),
    ]


ACTIONS = ["started", "more_time", "paused", "resumed", "paused", "resumed", "rounds"]


def test_an_awarded_result_stops_the_match_and_stands_in_its_place(ann, ben, outsider):
    event = event_of(ann, ben, outsider, table_size=3, rounds=1)
    table, match = event.tables.get(), all_come(match_of(event, ann))
    form = {f"place-{entrant(event, p).pk}": n for p, n in ((ann, 3), (ben, 2), (outsider, 0))}
    address = f"{event.get_absolute_url()}tables/{table.pk}/award/"
    browser_of(ann).post(address, form | {"reason": "A flat battery"})
    assert scores(worked(event)) == {"Ben": 1, "Ann": 0, "Olga": 0}
    assert (fresh(match).ended, event.log.get(action="awarded").reason) == (
        "abandoned",
        "A flat battery",
    )
    assert browser_of(ann).post(address, form).status_code == 409


def test_a_knockout_cannot_be_awarded_to_both(ann, ben):
    event = event_of(ann, ben, format="knockout")
    with pytest.raises(Refusal, match="one winner"):
        results.award(event.code, ann, event.tables.get().pk, dict.fromkeys(event.seeds, 1), "")


def test_cancelling_stops_every_table():
    owner, *_ = players = people(4)
    event = event_of(*players)
    waiting, playing = open_matches(event)
    all_come(playing)
    organising.cancel(event.code, owner)
    assert (worked(event).stage, fresh(waiting).status, fresh(playing).ended) == (
        "cancelled",
        "void",
        "abandoned",
    )
    assert not event.entrants.exclude(place=None).exists()
    with pytest.raises(Refusal, match="scorers and organisers"):
        results.award(event.code, players[1], event.tables.first().pk, {}, "")
    assert not Match.objects.filter(unsettled=True).exists()


@pytest.mark.parametrize(
    ("action", "form"),
    [
        ("leave", {}),
        ("start", {}),
        ("bots", {"level": "tips"}),
        ("share", {"sharer": "Nan"}),
        ("unrate", {}),
    ],
)
def test_an_events_table_takes_no_orders_from_its_players(ann, ben, outsider, action, form):
    third = account("Cat")
    event = event_of(ann, ben, third, table_size=3)
    entries.withdraw(event.code, third, entrant(event, third).pk)
    match = match_of(event, ann)
    url = match.get_absolute_url()
    assert browser_of(ann).post(f"{url}{action}/", form).status_code == 403
    assert {browser_of(outsider).post(f"{url}{way}/").status_code for way in ("sit", "arrive")} == {
        403
    }
    assert fresh(match).version == match.version


def test_housekeeping_leaves_a_paused_events_tables_alone(ann, ben):
    event = event_of(ann, ben, club=club_of(ann, ben, public=True))
    organising.pause(event.code, ann)
    long_ago = timezone.now() - timedelta(days=40)
    Match.objects.update(changed_at=long_ago)
    match_of(event, ann).seats.update(seen_at=long_ago)
    housekeeping.free_deserted_seats(), housekeeping.tidy_up()
    assert len(match_of(event, ann).seated) == 2


def test_two_with_a_block_between_them_play_but_do_not_hear_each_other(ann, ben):
    ann.blocks.create(blocked=ben)
    one, other = all_come(match_of(event_of(ann, ben), ann)).seated
    assert (one.muted, other.muted) == ([other.pk], [one.pk])


def test_a_parent_and_nobody_else_can_seat_a_child_on_their_own_device(ann, ben):
    child, club = account("Mimi", parent=ann), club_of(ann, ben)
    membership.add_child(club, ann, child.pk)
    match = match_of(event_of(ben, child, club=club, rated=True, options={"game": "duel"}), child)
    address, form = f"{match.get_absolute_url()}arrive/", {"child": child.pk}
    assert browser_of(ben).post(address, form).status_code == 403
    assert Page(browser_of(ann).get(match.get_absolute_url())).find(name="child")
    browser_of(ann).post(address, form)
    assert (fresh(match).seat_of(child.pk).device_owner, fresh(match).rated) == (ann, False)
