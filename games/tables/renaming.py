"""Counting a version for the tables of a player whose name or privacy has changed.

A web process holds a table in play with its players, and reads it again only for a new version.
"""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from accounts.models import Player, saves_shown_field
from games.models import Match, Seat, Status


def player_saved(
    instance: Player, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """Receive `post_save`. It waits for the commit, so that no match is locked after a player."""
    if created or not saves_shown_field(update_fields):
        return
    seats = Seat.objects.filter(Q(player=instance) | Q(device_owner=instance))
    playing = Match.objects.filter(pk__in=seats.values("match"), status=Status.PLAYING)
    transaction.on_commit(lambda: playing.update(version=F("version") + 1))
