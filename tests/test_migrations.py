import sqlite3
from contextlib import closing

import pytest

from tests.rig.site import goboom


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
