"""Counting a version for the tables of a player whose name, privacy or circle has changed.

A web process holds a table in play with its players, and reads it again only for a new version.
"""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from accounts.models import Player, saves_shown_field
from games.models import Match, Seat


def player_saved(
    instance: Player, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """Receive `post_save`."""
    if not created and saves_shown_field(update_fields):
        redraw_tables_of(instance.pk)


def redraw_tables_of(*player_ids: int) -> None:
    """Count a version of these players' unfinished tables.

    It waits for the commit, so that no match is locked after a player.
    """
    seats = Seat.objects.filter(Q(player__in=player_ids) | Q(device_owner__in=player_ids))
    unfinished = Match.objects.filter(pk__in=seats.values("match"), finished_at=None)
    transaction.on_commit(lambda: unfinished.update(version=F("version") + 1))
