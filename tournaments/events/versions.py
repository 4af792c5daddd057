"""Counting a version of events whose pages show something that is not their own.

Such are a player's name, a club's name, and who belongs to the club.
"""

from collections.abc import Set
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet

from accounts.models import Player, saves_shown_field
from tournaments.models import Club, Entrant, Event, Member


@transaction.atomic
def count_version(events: QuerySet[Event]) -> None:
    """Count a version of these events. Their open pages follow at the hub's next check."""
    locked = events.order_by("pk").select_for_update(no_key=True)  # in one order, against deadlock
    if ids := list(locked.values_list("pk", flat=True)):
        Event.objects.filter(pk__in=ids).update(version=F("version") + 1)


def player_saved(
    instance: Player, created: bool, update_fields: Set[str] | None, **kwargs: Any
) -> None:
    """Count a version of the events that name a player, and of those that they could enter."""
    if created or instance.is_guest or not saves_shown_field(update_fields):
        return
    entered = Entrant.objects.filter(player=instance).values("event")
    clubs = Member.objects.filter(player=instance).values("club")
    count_version(Event.objects.filter(Q(pk__in=entered) | Q(club__in=clubs, ended_at=None)))


def club_saved(instance: Club, **kwargs: Any) -> None:
    count_version(instance.events.all())
