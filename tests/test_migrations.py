import sqlite3
from contextlib import closing
from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import Contact, Player
from games.tables import seating
from tests.conftest import account
from tests.games.setups import table
from tests.rig.site import goboom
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
