"""A guest who signs up, or signs in, keeps their matches and settings."""

from typing import Any

from django.http import HttpRequest

from accounts.forms import PreferencesForm
from accounts.models import Block, Player, Report
from accounts.signing_in.sessions import current_guest, forget_guest
from games.history.results import follow_seats
from games.models import Invitation, Seat
from games.tables.seating import hand_over


def adopt_guest(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """Move all that the session's guest has to the player who has just signed in."""
    guest = current_guest(request)
    # A child may only sit where it was invited, so it cannot inherit a guest's seats.
    # Nor does a bot take over what a person played.
    if guest is None or user.is_child or user.is_bot:
        return
    for code in Seat.objects.held_by(guest).values_list("match__code", flat=True):
        hand_over(code, guest, user)
    follow_seats(guest.results.all())
    guest.pads.update(scorekeeper=user)
    invited = user.invitations.values("match")
    guest.invitations.exclude(match__in=invited).update(player=user)
    Invitation.objects.filter(sender=guest).update(sender=user)
    for block in guest.blocks.exclude(blocked=user):
        user.blocks.get_or_create(blocked_id=block.blocked_id)
    # Signing up must not be a way to shake off a block or a report.
    for block in Block.objects.filter(blocked=guest).exclude(player=user):
        Block.objects.get_or_create(player_id=block.player_id, blocked=user)
    for report in Report.objects.filter(player=guest, handled=False):
        Report.objects.get_or_create(
            player=user, reporter=report.reporter, name=report.name, handled=False
        )
    for name in PreferencesForm.Meta.fields:
        if getattr(guest, name) != getattr(Player(), name):
            setattr(user, name, getattr(guest, name))
    user.save(update_fields=PreferencesForm.Meta.fields)
    forget_guest(request)
    if not guest.seats.exists():
        guest.delete()
