"""Blocking and reporting another player."""

from django.utils.translation import gettext as _

from accounts.models import Player, Report
from games.tables import talk
from games.tables.refusals import NotAllowed


def block(player: Player, other: Player) -> None:
    """Block `other` for `player`, and mute them at any table that the two share."""
    if player.is_family_of(other):
        raise NotAllowed(_("You cannot block yourself or your family."))
    player.blocks.get_or_create(blocked=other)
    shared = other.seats.unfinished().filter(match__seats__player=player)
    for code, seat_id in shared.values_list("match__code", "pk"):
        talk.set_muted(code, player, seat_id, muted=True)


def report(reporter: Player, player: Player, name: str) -> None:
    """Ask the staff to look at a name that `player` answers for."""
    Report.objects.get_or_create(player=player, reporter=reporter, name=name, handled=False)
