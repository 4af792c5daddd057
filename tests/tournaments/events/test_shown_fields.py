"""Tables and events go by one list of what their pages show of a player."""

import pytest

from accounts.models import player
from tests.games.setups import fresh, table
from tests.tournaments.room_setups import evening
from tournaments.models import Event


@pytest.mark.parametrize("is_shown", [False, True])
def test_a_shown_field_counts_a_version_of_tables_and_events_alike(
    ann, ben, is_shown, monkeypatch, django_capture_on_commit_callbacks
):
    match = fresh(table(ann, ben))
    evening(ann, "", start=False)
    version = Event.objects.get().version
    monkeypatch.setattr(player, "SHOWN_FIELDS", {"theme"} if is_shown else set())
    with django_capture_on_commit_callbacks(execute=True):
        ann.save(update_fields=["theme"])
    assert fresh(match).version == match.version + is_shown
    assert Event.objects.get().version == version + is_shown
