"""What is stored as rounds are played, and how one round leads to the next."""

from datetime import timedelta
from itertools import pairwise

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from games import engine
from games.models import Match, Move, ScoredCard, Seat
from games.tables import play
from games.tables.refusals import NotAllowed, StaleRequest
from games.tasks import turns
from goboom_site.celery import app
from tests.games.setups import fresh, moves, played_out, positions, rigged, table, together


def replayed(match, stored):
    state = engine.deal(match.rules, stored.dealer, stored.pack.split())
    for move in stored.moves.select_related("seat"):
        assert move.seat.number == state.turn
        state = engine.play(state, move.text, lambda _, n: tuple(stored.refills[n - 1].split()))
    return state


@pytest.mark.process
@pytest.mark.parametrize(
    ("bots", "options"),
    [
        (0, {"target": 30}),
        (2, {"target": 60, "scoring": "penalty", "ending": "finish_trick"}),
        (10, {"rounds": 2}),
        (0, {"game": "duel", "hand_size": 19, "target": 2}),
        (2, {"game": "eights", "rounds": 2}),
    ],
)
def test_replaying_the_log_gives_the_stored_state(ann, ben, bots, options):
    match = table(ann, ben, *["gentle", "tips"] * (bots // 2), **options)
    seen = []
    for now in positions(match):
        assert replayed(now, now.rounds.last()) == now.state
        seen.append(now.version)
    assert all(earlier < later for earlier, later in pairwise(seen))

    rounds = list(now.rounds.all())
    ends = [replayed(now, stored) for stored in rounds]
    assert [tuple(stored.scores) for stored in rounds] == list(map(engine.round_scores, ends))
    assert now.totals == [sum(seat) for seat in zip(*(r.scores for r in rounds), strict=True)]
    assert [seat.place for seat in now.seated] == engine.places(ends[-1], now.totals)
    assert all((a.dealer + 1) % now.size == b.dealer for a, b in pairwise(rounds))
    for seat in now.seated:
        gains = [card.points for card in ScoredCard.objects.all() if seat.number in card.gained_by]
        assert sum(gains) == (0 if now.game == "duel" else seat.total)


@pytest.mark.process
def test_each_move_stores_who_made_it(ann):
    played_out(table(ann, "gentle", "tips", scoring="wins", target=1))
    assert set(Move.objects.values_list("seat__number", "bot")) == {
        (0, ""),
        (1, "gentle"),
        (2, "tips"),
    }


def test_every_caught_card_is_stored_with_its_points_and_who_gained(ann, ben, outsider):
    match = moves(rigged(table(ann, ben, outsider), "5D", "KS AH", "7C"), "5D")
    assert list(ScoredCard.objects.values_list("seat__player", "card", "points", "gained_by")) == [
        (ben.pk, "KS", 10, [0]),
        (ben.pk, "AH", 1, [0]),
        (outsider.pk, "7C", 7, [0]),
    ]
    assert (match.totals, match.status, match.rounds.get().winners) == ([18, 0, 0], "playing", [0])


def test_reaching_the_target_finishes_the_match(ann, ben):
    match = moves(rigged(table(ann, ben, target=10), "5D", "KS"), "5D")
    assert (match.status, match.due_at) == ("finished", None)
    assert [seat.place for seat in match.seated] == [1, 2]


@pytest.fixture
def score_sheet(ann, ben):
    return moves(rigged(table(ann, ben, "tips"), "5D", "KS", "2C"), "5D")


def test_the_next_round_is_dealt_when_every_person_is_ready(score_sheet, ann, ben, outsider):
    code = score_sheet.code
    assert play.ready_for_next_round(code, 1, ann).round_number == 1
    with pytest.raises(NotAllowed):
        play.ready_for_next_round(code, 1, outsider)
    assert play.ready_for_next_round(code, 1, ben).round_number == 2


def test_being_ready_counts_for_one_round_only(score_sheet, ann, ben):
    for player in (ann, ben):
        match = play.ready_for_next_round(score_sheet.code, 1, player)
    moves(rigged(match, "5D", "KS", "2C"), "5D")
    with pytest.raises(StaleRequest):
        play.ready_for_next_round(match.code, 1, ann)
    assert play.ready_for_next_round(match.code, 2, ben).round_number == 2


@pytest.mark.django_db(transaction=True)
def test_two_people_ready_at_the_same_moment_both_count(score_sheet, ann, ben):
    code = score_sheet.code
    together(*(lambda who=who: play.ready_for_next_round(code, 1, who) for who in (ann, ben)))
    assert fresh(score_sheet).rounds.count() == 2


def test_the_next_round_is_dealt_after_half_a_minute_in_any_case(score_sheet):
    wait = score_sheet.due_at - score_sheet.rounds.get().finished_at
    assert wait >= timedelta(seconds=30)
    turns.take_next_step(score_sheet.code, score_sheet.version)
    assert fresh(score_sheet).round_number == 2


def test_bots_wait_so_that_people_can_follow_and_longer_after_a_trick(ann):
    def wait(match):
        return (match.due_at - Move.objects.latest("pk").made_at).total_seconds()

    match = moves(rigged(table(ann, "tips"), "5D 2C", "KD 9H"), "5D")
    assert wait(match) >= 1
    turns.take_next_step(match.code, match.version)
    assert wait(fresh(match)) >= 2.5


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("hand", ["5D 2C", "5D"], ids=["a bot's move", "a deal"])
def test_a_task_delivered_many_times_acts_once(ann, hand):
    match = moves(rigged(table(ann, "tips"), hand, "KD 9H 8H"), "5D")
    together(*[lambda: turns.take_next_step(match.code, match.version)] * 4)
    turns.take_next_step(match.code, match.version)
    assert fresh(match).version == match.version + 1


def test_a_task_never_moves_for_a_person(ann):
    match = rigged(table(ann, "tips"), "5D 2C", "KD 9H")
    turns.take_next_step(match.code, match.version)
    assert fresh(match).version == match.version


def queued():
    with app.connection() as broker, broker.SimpleQueue(app.amqp.queues["turns"]) as queue:
        return [queue.get_nowait().payload[0] for _ in range(queue.qsize())]


def test_the_sweep_queues_what_is_overdue_and_nothing_else(ann):
    late, _early, _idle = matches = [table(ann, "tips") for _ in range(3)]
    now, minute = timezone.now(), timedelta(minutes=1)
    for match, due in zip(matches, (now - minute, now + minute, None), strict=True):
        Match.objects.filter(pk=match.pk).update(due_at=due)
    app.control.purge()
    turns.sweep()
    assert queued() == [[late.code, late.version]]


def test_a_bots_turn_is_queued_only_after_the_commit(ann, django_capture_on_commit_callbacks):
    match = rigged(table(ann, "tips"), "5D 2C", "KD 9H")
    app.control.purge()
    with django_capture_on_commit_callbacks(execute=True):
        match = moves(match, "5D")
        assert queued() == []
    assert queued() == [[match.code, match.version]]


@pytest.mark.parametrize(
    "mischief",
    [
        lambda match: Seat.objects.create(match=match, number=0, label="Twin"),
        lambda match: Seat.objects.create(match=match, number=2, player=match.host),
        lambda match: Seat.objects.create(match=match, number=2),
        lambda match: match.rounds.create(number=2, dealer=0),
        lambda match: match.rounds.get().moves.create(number=1, seat=match.seated[0], text="2C"),
        lambda match: Match.objects.update(status="finished"),
    ],
    ids=["seat", "player", "name", "round", "move", "status"],
)
def test_the_database_holds_the_invariants(ann, ben, mischief):
    match = moves(rigged(table(ann, ben), "5D 2C", "KD 9H"), "5D")
    with pytest.raises(IntegrityError), transaction.atomic():
        mischief(match)


def test_the_host_chooses_the_pace_and_keeps_it_for_the_next_table(ann, ben):
    def wait():
        match = moves(rigged(table(ann, "tips"), "5D 2C", "KD 9H"), "5D")
        return match.due_at - match.changed_at

    normal, match = wait(), table(ann, ben)
    with pytest.raises(NotAllowed):
        play.set_pace(match.code, ben, "slow")
    play.set_pace(match.code, ann, "slow")
    assert wait() > 1.5 * normal


def test_a_bots_wait_does_not_tell_whether_its_drawn_card_fits(ann):
    waits = []
    for drawn in ("7H", "7C"):
        match = moves(rigged(table(ann, "tips", game="duel"), "3H 9C", "8S", stock=drawn), "3H")
        turns.take_next_step(match.code, match.version)
        waits.append((fresh(match).due_at - fresh(match).changed_at).total_seconds())
    assert waits[0] == pytest.approx(waits[1], abs=0.2)
