"""A large event is paired in a child process, by one worker at a time."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.tables.refusals import StaleRequest
from tests.tournaments.room_setups import crowded, walk_in
from tests.tournaments.setups import worked
from tournaments import tasks
from tournaments.clubs import membership
from tournaments.events import organising, pairing
from tournaments.formats.catalogue import Mixer
from tournaments.models import Assignment, Event

pytestmark = pytest.mark.process


@pytest.fixture
def event(ann):
    return crowded(ann, 40)


@pytest.fixture
def queued(monkeypatch):
    codes = []
    monkeypatch.setattr(tasks, "queue_advance", codes.append)
    return codes


def while_pairing(monkeypatch, happen):
    """Have something happen each time that the worker has waited for its child."""
    wait = pairing.wait

    def waited(*args):
        outcome = wait(*args)
        happen()
        return outcome

    monkeypatch.setattr(pairing, "wait", waited)


def test_a_large_event_is_not_paired_in_the_workers_own_process(event, monkeypatch):
    monkeypatch.setattr(Mixer, "draw", None)
    assert worked(event).tables.count() == 10


def test_a_claim_is_renewed_for_as_long_as_the_pairing_lasts(event, monkeypatch):
    monkeypatch.setattr(pairing, "CLAIM", timedelta(milliseconds=40))
    claims = set()
    while_pairing(monkeypatch, lambda: claims.add(Event.objects.get().pairing_until))
    assert worked(event).pairing_until is None
    assert max(claims) - min(claims) > pairing.CLAIM


def test_neither_the_sweep_nor_a_second_task_takes_up_a_claimed_event(event, queued, monkeypatch):
    def others_try():
        tasks.sweep()
        tasks.advance(event.code)
        assert not event.tables.exists()

    while_pairing(monkeypatch, others_try)
    assert worked(event).tables.count() == 10
    assert queued == []


def test_of_two_workers_that_both_saw_it_due_only_one_claims_it(event):
    seen = Event.objects.get()
    with pairing.claimed(seen), pytest.raises(StaleRequest), pairing.claimed(seen):
        pass


def test_the_pairing_of_a_worker_that_died_is_taken_up_again(event, queued):
    Event.objects.update(pairing_until=timezone.now() - timedelta(seconds=1))
    tasks.sweep()
    assert queued == [event.code]
    assert worked(event).tables.count() == 10


def test_somebody_who_comes_during_the_pairing_is_seated(event, ann, monkeypatch):
    def somebody_comes():
        monkeypatch.undo()
        walk_in(event, ann, "Late")

    while_pairing(monkeypatch, somebody_comes)
    worked(event)
    assert Assignment.objects.count() == 41


def test_a_pairing_is_kept_through_changes_that_it_does_not_rest_on(event, ann, ben, monkeypatch):
    while_pairing(monkeypatch, lambda: (ann.save(), membership.join(event.club, ben)))
    tasks.advance(event.code)
    assert event.tables.count() == 10


def test_a_pairing_is_dropped_if_the_event_is_cancelled_meanwhile(event, ann, monkeypatch):
    def cancel():
        monkeypatch.undo()
        organising.cancel(event.code, ann)

    while_pairing(monkeypatch, cancel)
    tasks.advance(event.code)
    assert not event.tables.exists()


def test_a_pairing_that_overruns_is_put_off_in_a_busy_club_too(event, ann, monkeypatch):
    monkeypatch.setattr(pairing.PAIRING, "seconds", 0)
    while_pairing(monkeypatch, ann.save)
    tasks.advance(event.code)
    assert Event.objects.get().due_at > timezone.now() + timedelta(minutes=4)


def test_a_pairing_that_overruns_is_reported_and_put_off(event, monkeypatch, caplog):
    monkeypatch.setattr(pairing.PAIRING, "seconds", 0)
    event = worked(event)
    assert "ran out of time" in caplog.text
    assert not event.tables.exists()
    assert event.due_at > timezone.now() + timedelta(minutes=4)


def test_with_too_many_pairings_running_an_event_stays_due(event, queued):
    with pairing.PAIRING.slots, pairing.PAIRING.slots:
        tasks.advance(event.code)
    tasks.sweep()
    assert queued == [event.code]
