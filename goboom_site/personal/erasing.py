"""Deleting an account. Its row stays, emptied, so that other people's matches stay whole."""

import secrets
from contextlib import suppress

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q

from accounts.models import Block, Player, Report
from games.models import Invitation, Match, Seat
from games.tables import seating
from games.tables.locking import locked_match
from tournaments.clubs.membership import leave_every_club


def erase(player: Player) -> None:
    """Empty a player's account and their children's, after leaving their clubs and games.

    Games are left first, so that if this is cut off the player can sign in and try again.
    """
    leave_every_club(player)  # first, since it hands on the children who are a club's
    for child in player.children.all():
        erase(child)
    under_way = Seat.objects.held_by(player).filter(match__finished_at=None)
    for code in under_way.values_list("match__code", flat=True):
        with suppress(Match.DoesNotExist):
            _leave(code, player)
    _forget(player)


def _leave(code: str, player: Player) -> None:
    with locked_match(code) as match:
        for seat in match.held_by(player.pk):
            seating.vacate(match, seat)


@transaction.atomic
def _forget(player: Player) -> None:
    # Every field goes back to its default, so that one added later is erased too.
    emptied = Player(
        pk=player.pk,
        username=f"former:{secrets.token_hex(10)}",  # the colon keeps it out of anyone's reach
        password=make_password(None),
        is_active=False,
        is_deleted=True,
        is_bot=player.is_bot,  # which made its opponents' matches ones against a bot
        is_private=not player.has_public_profile,  # what was in no list stays in none
    )
    emptied.save()
    player.shared_seats.filter(player=None).update(label=emptied.name)
    player.tokens.all().delete()
    player.pads.all().delete()
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    Invitation.objects.filter(Q(player=player) | Q(sender=player)).delete()
    reports = Report.objects.filter(player=player)
    # The admin's log repeats the name of whatever the staff changed.
    about = Q(content_type__model="player", object_id=str(player.pk))
    about |= Q(content_type__model="report", object_id__in=[str(one.pk) for one in reports])
    LogEntry.objects.filter(about).delete()
    reports.delete()
    Report.objects.filter(reporter=player).update(reporter=None)
