"""Deleting an account. Its row stays, emptied, so that other people's matches stay whole."""

import secrets
from contextlib import suppress
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q

from accounts.models import (
    Block,
    CardKey,
    Contact,
    Friendship,
    GuardianChoice,
    Notification,
    NotificationSettings,
    Player,
    Report,
)
from accounts.notifications import inbox
from games.exercises import mistakes
from games.models import Invitation, Match, Seat
from games.tables import invitations, seating
from games.tables.locking import locked_match
from games.trophies import awarding
from goboom_site.family import guardians
from tournaments.clubs.membership import leave_every_club


def erase(player: Player) -> None:
    """Empty a player's account, after leaving their clubs and games.

    Their children's go too, but for any that has another guardian.

    Games are left first, so that if this is cut off the player can sign in and try again.
    """
    leave_every_club(player)  # first, since it hands on the children who are a club's
    for child in player.children.all():
        if child.second_guardian_id:
            guardians.remove_guardian(player, child, player.pk)
        else:
            erase(child)
    under_way = Seat.objects.held_by(player).filter(match__finished_at=None)
    for code in under_way.values_list("match__code", flat=True):
        with suppress(Match.DoesNotExist):
            _leave(code, player)
    invitations.withdraw(player.invitations.all())
    _forget(player)


def withdraw_card(player: Player, **kwargs: Any) -> None:
    """Erase the account on a club's sign-in card, or leave it to a parent who has taken it on."""
    if player.parent and player.second_guardian_id:
        guardians.remove_guardian(player.parent, player, player.parent.pk)
    else:
        erase(player)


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
    CardKey.objects.filter(player=player).delete()
    awarding.forget(player)
    player.pads.all().delete()
    player.holidays.all().delete()
    player.puzzle_attempts.all().delete()
    mistakes.attempts_of(player).delete()
    player.daily_tries.all().delete()
    inbox.forget(Notification.objects.filter(Q(player=player) | Q(about=player) | Q(sender=player)))
    NotificationSettings.objects.filter(player=player).delete()
    GuardianChoice.objects.filter(Q(guardian=player) | Q(child=player)).delete()
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    Friendship.objects.of(player).delete()
    Invitation.objects.filter(sender=player).delete()
    Contact.objects.filter(Q(child=player) | Q(other=player)).delete()
    Contact.objects.filter(answered_by=player).update(answered_by=None)
    guardians.cancel_link(player)
    player.club_reports.update(reporter=None)
    reports = Report.objects.filter(player=player)
    # The admin's log repeats the name of whatever the staff changed.
    about = Q(content_type__model="player", object_id=str(player.pk))
    about |= Q(content_type__model="report", object_id__in=[str(one.pk) for one in reports])
    LogEntry.objects.filter(about).delete()
    reports.delete()
    Report.objects.filter(reporter=player).update(reporter=None)
