"""A table that is damaged, or whose step keeps failing."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.models import FailedStep, Match, Move, Status
from games.tables import damage, invitations
from games.tasks import housekeeping, turns
from tests.conftest import browser_of
from tests.games.setups import fresh, moves, played_out, rigged, table

DAMAGE = [
    {"snapshot": {"turn": "?"}},
    {"snapshot": None},
    {"options": {"hand_size": "x"}},
    {"options": []},
]


def spoil(match, **columns):
    Match.objects.filter(pk=match.pk).update(**columns)


@pytest.fixture
def bots_turn(ann):
    match = moves(rigged(table(ann, "tips"), "2C 3C 4C", "7C 8C 9C"), "2C")
    spoil(match, due_at=timezone.now() - timedelta(minutes=1), snapshot={})
    return match


def swept(monkeypatch):
    queued = []
    monkeypatch.setattr(turns, "queue_next_step", queued.append)
    turns.sweep()
    return queued


def test_a_failing_step_rests_twice_as_long_each_time_up_to_five_minutes(bots_turn, caplog):
    rests = []
    for _ in range(10):
        before = timezone.now()
        turns.take_next_step(bots_turn.code, bots_turn.version)
        rests.append((FailedStep.objects.get().retry_at - before).seconds)
    assert rests == [2, 4, 8, 16, 32, 64, 128, 256, 300, 300]
    assert f"match {bots_turn.pk} failed (10 in a row)" in caplog.text


def test_a_failing_step_is_reported_until_it_goes_on_by_itself(bots_turn, client, monkeypatch):
    turns.take_next_step(bots_turn.code, bots_turn.version)
    assert swept(monkeypatch) == []
    assert client.get("/healthz").json()["tables"] is False
    assert client.get("/healthz").status_code == 200

    spoil(bots_turn, snapshot=bots_turn.snapshot)
    FailedStep.objects.update(retry_at=timezone.now())
    (due,) = swept(monkeypatch)
    turns.take_next_step(due.code, due.version)
    assert Move.objects.count() == 2
    assert "tables" not in client.get("/healthz").json()


def test_a_table_does_not_rest_for_the_databases_fault(bots_turn):
    with pytest.raises(OperationalError), damage.backing_off(bots_turn):
        raise OperationalError
    assert not FailedStep.objects.exists()


@pytest.mark.parametrize("columns", DAMAGE)
def test_a_damaged_table_breaks_no_list(ann, ben, outsider, columns):
    sound, playing = (table(ann, ben, setup={"public": True}) for _ in range(2))
    waiting = table(ben, start=False, size=2, setup={"public": True})
    invitations.invite(waiting.code, ben, ann)
    finished = played_out(table(ann, ben, setup={"public": True}))
    for match in (playing, waiting, finished):
        spoil(match, **columns)
    browser = browser_of(ann)
    for path in ("/", "/matches/", "/lobby/"):
        assert sound.code in browser.get(path).text
    for path in (
        "/history/",
        "/api/v1/matches",
        "/api/v1/players/ann/matches",
        "/players/ann/",
        "/statistics/",
        "/called/",
    ):
        assert browser.get(path).status_code == 200


def test_a_damaged_table_does_not_keep_others_from_being_tidied(ann, ben):
    damaged, sound = (moves(rigged(table(ann, ben), "2C 3C", "7C 8C"), "2C") for _ in range(2))
    Match.objects.update(changed_at=timezone.now() - 2 * housekeeping.NO_MOVE)
    spoil(damaged, options=[], snapshot={})
    housekeeping.tidy_up()
    assert fresh(sound).status == Status.FINISHED
    assert [step.match for step in damage.failing_steps()] == [damaged]
