import sqlite3
from contextlib import closing
from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import Contact, Player
from accounts.notifications import choices
from games.tables import seating
from tests.conftest import account
from tests.games.setups import table
from tests.rig.site import goboom
from tests.tournaments.room_setups import evening, played
from tests.tournaments.setups import club_of

REQUESTS = "0007_teachers_and_requests"


@pytest.mark.process
def test_a_table_with_the_first_playful_bot_keeps_it(tmp_path):
    assert goboom(tmp_path, "migrate", "games", "0001").returncode == 0
    with closing(sqlite3.connect(tmp_path / "goboom.sqlite3", isolation_level=None)) as database:
        database.execute(
            "INSERT INTO games_match (code, game, options, size, status, ended, version,"
            " position_version, kind, public, starts_when_full, pace, seed, round_number,"
            " on_clock, created_at, changed_at) VALUES ('old', 'classic', '{}', 2, 'waiting', '',"
            " 1, 1, 'casual', 0, 0, 'normal', '00', 0, 0, '2025-01-01', '2025-01-01')"
        )
        database.execute(
            "INSERT INTO games_seat (match_id, number, showing, bot, label, luck, total, ready,"
            " missed, seen_at, said, muted)"
            " VALUES (1, 0, 0, 'random', 'Pip', '', 0, 0, 0, '2025-01-01', '', '[]')"
        )
        assert goboom(tmp_path, "migrate", "games").returncode == 0
        assert database.execute("SELECT label, bot FROM games_seat").fetchall() == [
            ("Pip", "gentle")
        ]


@pytest.mark.django_db
def test_an_upgrade_marks_the_events_that_have_ended_or_drawn_their_bracket(ann):
    club = club_of(ann)
    played(evening(ann, "A, B", club, rounds=1), ann)
    evening(ann, "C, D", club, format="double", table_size=2)
    evening(ann, "E, F", club, format="round_robin", table_size=2)
    import_module("tournaments.migrations.0010_keep_what_was_published").mark_events(apps, None)
    marks = club.events.order_by("pk").values_list("old_count", "old_bracket")
    assert list(marks) == [(True, False), (False, True), (False, False)]


@pytest.mark.process
def test_an_upgrade_numbers_two_who_were_added_under_one_name_at_once(tmp_path):
    assert goboom(tmp_path, "migrate", "tournaments", "0009").returncode == 0
    with closing(sqlite3.connect(tmp_path / "goboom.sqlite3", isolation_level=None)) as database:
        database.execute(
            "INSERT INTO tournaments_club (code, name, name_key, about, public, invite_key,"
            " created_at) VALUES ('old', 'Sample', 'sample', '', 0, 'key', '2025-01-01')"
        )
        database.executemany(
            "INSERT INTO tournaments_person (club_id, name, name_key, twin, email, is_child,"
            " nickname, card_hash) VALUES (1, 'Mia', 'mia', ?, '', 0, '', '')",
            [(1,), (1,), (2,)],
        )
        assert goboom(tmp_path, "migrate", "tournaments").returncode == 0
        twins = database.execute("SELECT twin FROM tournaments_person ORDER BY id")
        assert twins.fetchall() == [(1,), (3,), (2,)]


@pytest.mark.django_db
def test_those_who_shared_a_table_with_a_child_become_requests_and_pupils_are_marked(ann, ben):
    kit, sibling, pupil = (account(name, parent=ann) for name in ("Kit", "Sis", "Pupil"))
    match = table(ann, ben, kit, sibling, size=5, start=False)
    seating.share_device(match.code, ben, child=(lou := account("Lou", parent=ben)).pk)
    seating.start(match.code, ann)
    table(ann, account("Unstarted"), kit, start=False)
    club_of(ann).people.create(name="Pupil", player=pupil, card_hash="printed")
    Contact.objects.all().delete()

    for step in import_module(f"tournaments.migrations.{REQUESTS}").Migration.operations:
        step.code(apps, None)
    assert {(one.child, one.other) for one in Contact.objects.filter(answer="pending")} == {
        *((child, other) for child in (kit, sibling) for other in (ben, lou)),
        *((lou, other) for other in (ann, kit, sibling)),
    }
    assert list(Player.objects.filter(parent_is_teacher=True)) == [pupil]


@pytest.mark.django_db
def test_what_was_chosen_for_tournaments_holds_for_clubs_news(ann, ben):
    choices.save(ann, mailed=["events"], not_pushed=["turns"])
    choices.save(ben, mailed=[], not_pushed=["events"])
    import_module("accounts.migrations.0011_club_news").follow_tournaments(apps, None)
    saved = [choices.settings_of(one) for one in Player.objects.order_by("pk")]
    assert [(one.mailed, one.not_pushed) for one in saved] == [
        (["events", "clubs"], ["turns"]),
        ([], ["events", "clubs"]),
    ]
