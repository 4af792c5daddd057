"""Clocks follow service: they run only while every web process answers moves."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.models import Heartbeat, Match, Move, WebProcess
from games.tables import heartbeat
from games.tasks import turns
from tests.games.setups import fresh, rigged, table

SECOND = timedelta(seconds=1)


@pytest.fixture
def match(ann, ben):
    return rigged(table(ann, ben, setup={"turn_seconds": 15}), "2C 3C 4C", "7C 8C 9C")


def later(seconds):
    """Move all that is stored into the past."""
    columns = {
        Heartbeat: ["at", "down_at", "back_at"],
        WebProcess: ["seen_at", "served_at"],
        Match: ["due_at", "changed_at"],
    }
    for model, names in columns.items():
        model.objects.update(**{name: F(name) - seconds * SECOND for name in names})


def beats(seconds, **processes):
    for _ in range(seconds):
        later(1)
        for name, is_serving in processes.items():
            heartbeat.beat(name, is_serving=is_serving)


def loses_its_turn(match):
    turns.take_next_step(match.code, fresh(match).version)
    return Move.objects.exists()


def left(match):
    return (fresh(match).due_at - timezone.now()) / SECOND


def test_a_clock_runs_out_while_every_process_answers(match):
    beats(18, one=True, other=True)
    assert loses_its_turn(match)


def test_one_process_that_lives_but_answers_no_moves_stops_the_clocks(match):
    beats(1, one=True, other=True)
    beats(30, one=True, other=False)
    assert not loses_its_turn(match)
    beats(2, one=True, other=True)
    assert left(match) > 10
    assert fresh(match).version == match.version + 1


def test_a_process_that_falls_silent_stops_the_clocks_only_until_the_proxy_has_left_it(match):
    beats(12, one=True, other=True)
    beats(6, one=True)
    assert not loses_its_turn(match)
    beats(3, one=True)
    assert left(match) > 5
    beats(15, one=True)
    assert loses_its_turn(match)


def test_no_clock_waits_for_a_process_that_signed_off(match):
    beats(12, one=True, other=True)
    heartbeat.sign_off("other")
    beats(5, one=True)
    assert loses_its_turn(match)


@pytest.mark.parametrize("found_by", ["the next beat", "the sweep"])
def test_a_clock_that_commits_just_after_the_first_beat_gets_its_time_back_once(match, found_by):
    beats(1, one=True)
    Match.objects.update(on_clock=False)  # as the beat sees it, before the commit
    later(60)
    heartbeat.beat("one")
    Match.objects.update(on_clock=True)
    if found_by == "the next beat":
        heartbeat.beat("one")
    else:
        assert not loses_its_turn(match)
    assert 10 < left(match) < 15
    given = fresh(match)
    heartbeat.beat("one")
    assert (fresh(match).due_at, given.version) == (given.due_at, match.version + 1)


def test_a_process_has_stalled_once_its_moves_go_unanswered_for_a_while(monkeypatch):
    monkeypatch.setattr(heartbeat, "_served_at", float("inf"))
    assert not heartbeat.is_stalled()
    heartbeat.note_service()
    assert not heartbeat.is_stalled()
    monkeypatch.setattr(heartbeat, "_served_at", heartbeat._served_at - 3)
    assert heartbeat.is_stalled()


def test_a_deadline_inside_an_outage_never_costs_a_turn_whatever_changed_since(match):
    beats(1, one=True)
    later(60)
    Match.objects.update(changed_at=timezone.now() + 60 * SECOND)
    heartbeat.beat("one")
    assert not loses_its_turn(match)
