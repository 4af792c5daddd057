"""What `locked_match` saves."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.tables.locking import locked_match
from tests.games.setups import fresh, table


def test_json_that_is_edited_in_place_is_saved(ann, ben):
    match = table(ann, ben, start=False)
    with locked_match(match.code) as locked:
        locked.options["target"] = 7
    assert fresh(match).rules.target == 7


def test_an_edit_deep_in_the_snapshot_is_saved_and_makes_earlier_moves_stale(ann, ben):
    match = table(ann, ben)
    with locked_match(match.code) as locked:
        gone = locked.snapshot["hands"][0].pop()
    after = fresh(match)
    assert after.state.hands[0] == tuple(card for card in match.state.hands[0] if card != gone)
    assert after.position_version == after.version == match.version + 1


def test_what_did_not_change_is_not_written(ann, ben):
    match = table(ann, ben)
    with CaptureQueriesContext(connection) as queries, locked_match(match.code) as locked:
        locked.pace = "fast"
    (update,) = (one["sql"] for one in queries if one["sql"].startswith("UPDATE"))
    assert ('"pace"' in update, '"snapshot"' in update, '"options"' in update) == (
        True,
        False,
        False,
    )
    assert fresh(match).position_version == match.position_version


def test_raising_leaves_the_match_as_it_was(ann, ben):
    match = table(ann, ben, start=False)

    def change_and_fail():
        with locked_match(match.code) as locked:
            locked.options["target"] = 7
            raise RuntimeError

    with pytest.raises(RuntimeError):
        change_and_fail()
    assert (fresh(match).options, fresh(match).version) == (match.options, match.version)
