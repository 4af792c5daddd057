"""Asking somebody to a table: whom one may invite, and their answer."""

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Invitation, Match, Seat, Status
from games.ratings import terms
from games.tables.admission import check_open_seating
from games.tables.locking import locked_match
from games.tables.refusals import NotAllowed, Refusal, StaleRequest

RECENT_MATCHES = 30
MOST_COMPANIONS = 8
MOST_INVITATIONS = 30


def companions(player: Player) -> list[Player]:
    """Return those whom the player may invite and has played with lately, the latest first."""
    recent = player.seats.filter(match__started_at__isnull=False).order_by("-match_id")
    if player.is_child:
        recent = recent.filter(match__public=False)
    met = Player.objects.filter(seats__match__in=recent.values("match")[:RECENT_MATCHES])
    met = met.filter(is_active=True).exclude(pk__in=[player.pk, *player.blocked_ids()])
    return list(met.annotate(latest=Max("seats__match")).order_by("-latest")[:MOST_COMPANIONS])


def may_invite(sender: Player, invitee: Player) -> bool:
    """Return whether `sender` may invite this player to any table."""
    if sender == invitee or not invitee.is_active or invitee.pk in sender.blocked_ids():
        return False
    if sender.is_family_of(invitee) or (invitee.has_public_profile and not sender.is_child):
        return True
    # A child only ever sits at private tables that somebody trusted has let it into.
    shared = Seat.objects.filter(player=invitee, match__seats__player=sender)
    return shared.filter(match__started_at__isnull=False).exists()


def invite(code: str, sender: Player | None, invitee: Player) -> Match:
    """Invite a player to a waiting table."""
    with locked_match(code) as match:
        check_open_seating(match)
        if sender is None or not (match.held_by(sender.pk) or _may_send(match, sender, invitee)):
            raise NotAllowed(_("Sit down first, and then invite others."))
        if match.status != Status.WAITING:
            raise StaleRequest(_("This game has already started."))
        if not may_invite(sender, invitee) or (invitee.is_child and match.public):
            raise NotAllowed(_("That player cannot be invited to this table."))
        if match.rated and (reason := terms.why_unrated(Seat(player=invitee))):
            raise NotAllowed(reason)
        if match.invitations.count() >= MOST_INVITATIONS:
            raise Refusal(_("A table can have %(n)d invitations.") % {"n": MOST_INVITATIONS})
        match.invitations.get_or_create(player=invitee, defaults={"sender": sender})
    return match


def _may_send(match: Match, parent: Player, child: Player) -> bool:
    """Return whether a parent who has no seat may invite their child to this table.

    A parent can send their child to a table whose link they have, but not to that of another
    family's child.
    """
    host = match.host
    return child.parent_id == parent.pk and not (
        host and host.is_child and not host.is_family_of(parent)
    )


def decline(code: str, player: Player | None) -> Match:
    """Turn down the player's invitation to a table."""
    with locked_match(code) as match:
        if player is None or not match.invitations.filter(player=player).update(declined=True):
            raise StaleRequest(_("That invitation is over."))
    return match


def invitations_for(player: Player) -> QuerySet[Invitation]:
    """Return the invitations that a player has yet to answer, the newest first."""
    pending = player.invitations.filter(declined=False).exclude(match__seats__player=player)
    pending = pending.exclude(sender__in=player.blocked_ids())
    return pending.select_related("match", "sender").order_by("-pk")[:MOST_INVITATIONS]
