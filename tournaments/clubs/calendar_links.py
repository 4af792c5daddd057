"""Making and revoking the private address of a player's calendar."""

from django.db import transaction

from accounts.models import Player
from tournaments.models import CalendarLink


def make(player: Player) -> None:
    """Give a player an address, unless they have one."""
    CalendarLink.objects.get_or_create(player=player)


def revoke(player: Player) -> None:
    CalendarLink.objects.filter(player=player).delete()


@transaction.atomic
def replace(player: Player) -> None:
    revoke(player)
    make(player)
