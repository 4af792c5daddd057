"""Who may play with whom: companions, invitations, blocks, and the care taken of children."""

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player, Report
from games.models import Invitation, Kind, Match, Seat, Status
from games.ratings.terms import NEEDS_AN_ACCOUNT, NO_BOTS
from games.tables import talk
from games.tables.locking import locked_match
from games.tables.refusals import NotAllowed, Refusal, StaleRequest

RECENT_MATCHES = 30
MOST_COMPANIONS = 8
MOST_INVITATIONS = 30
CHILDS_TABLE = gettext_lazy(
    "This is a child's table, for family and invited players. To join in, ask their parent "
    "to make a table."
)


def companions(player: Player) -> list[Player]:
    """Those whom the player may invite and has played with lately, the latest first."""
    recent = player.seats.filter(match__started_at__isnull=False).order_by("-match_id")
    if player.is_child:
        recent = recent.filter(match__public=False)
    met = Player.objects.filter(seats__match__in=recent.values("match")[:RECENT_MATCHES])
    met = met.filter(is_active=True).exclude(pk__in=[player.pk, *player.blocked_ids()])
    return list(met.annotate(latest=Max("seats__match")).order_by("-latest")[:MOST_COMPANIONS])


def may_invite(sender: Player, guest: Player) -> bool:
    if sender == guest or not guest.is_active or guest.pk in sender.blocked_ids():
        return False
    if sender.is_family_of(guest) or (guest.has_public_profile and not sender.is_child):
        return True
    # A child only ever sits at private tables that somebody trusted has let it into.
    shared = Seat.objects.filter(player=guest, match__seats__player=sender)
    return shared.filter(match__started_at__isnull=False).exists()


def invite(code: str, sender: Player | None, guest: Player) -> Match:
    with locked_match(code) as match:
        check_not_arranged(match)
        if sender is None or not (match.held_by(sender.pk) or _may_send(match, sender, guest)):
            raise NotAllowed(_("Sit down first, and then invite others."))
        if match.status != Status.WAITING:
            raise StaleRequest(_("This game has already started."))
        if not may_invite(sender, guest) or (guest.is_child and match.public):
            raise NotAllowed(_("That player cannot be invited to this table."))
        if match.rated and guest.is_guest:
            raise NotAllowed(str(NEEDS_AN_ACCOUNT))
        if match.rated and guest.is_bot:
            raise NotAllowed(str(NO_BOTS))
        if match.invitations.count() >= MOST_INVITATIONS:
            raise Refusal(_("A table can have %(n)d invitations.") % {"n": MOST_INVITATIONS})
        match.invitations.get_or_create(player=guest, defaults={"sender": sender})
    return match


def _may_send(match: Match, parent: Player, child: Player) -> bool:
    """A parent can send their child to a table whose link they have, but not to another's child."""
    host = match.host
    return child.parent_id == parent.pk and not (
        host and host.is_child and not host.is_family_of(parent)
    )


def decline(code: str, player: Player | None) -> Match:
    with locked_match(code) as match:
        if player is None or not match.invitations.filter(player=player).update(declined=True):
            raise StaleRequest(_("That invitation is over."))
    return match


def invitations_for(player: Player) -> QuerySet[Invitation]:
    pending = player.invitations.filter(declined=False).exclude(match__seats__player=player)
    pending = pending.exclude(sender__in=player.blocked_ids())
    return pending.select_related("match", "sender").order_by("-pk")[:MOST_INVITATIONS]


def check_not_arranged(match: Match) -> None:
    if match.is_arranged:
        raise NotAllowed(_("This is a tournament's table, so the tournament says who sits here."))


def check_welcome(match: Match, player: Player, device_owner: Player | None = None) -> None:
    """Refuse a seat to somebody who must not meet those already at the table."""
    seated = {pk for seat in match.people for pk in seat.player_ids}
    if seated & (player.blocked_ids() | (device_owner.blocked_ids() if device_owner else set())):
        raise NotAllowed(_("You cannot join this table."))
    if player.is_child and match.public:
        raise NotAllowed(_("Children play at private tables only."))
    if match.invitations.filter(player=player).exists():
        return
    host = match.host
    if host and host.is_family_of(player):
        return
    if player.is_child and device_owner is None:
        raise NotAllowed(_("You need an invitation. Ask your parent to open this link."))
    if host and host.is_child:
        raise NotAllowed(str(CHILDS_TABLE))


def why_unwelcome(match: Match, player: Player | None) -> str:
    """Why sitting down would be refused, so that the page need not offer a seat in vain."""
    if match.host and match.host.is_child and player is None:
        return str(CHILDS_TABLE)
    if match.rated and match.kind != Kind.QUICK_MATCH and (player is None or player.is_guest):
        return str(NEEDS_AN_ACCOUNT)
    if player is None:
        return ""
    if match.rated and match.kind != Kind.QUICK_MATCH and player.is_bot:
        return str(NO_BOTS)
    try:
        check_welcome(match, player)
    except NotAllowed as refusal:
        return str(refusal)
    return ""


def block(player: Player, other: Player) -> None:
    if player.is_family_of(other):
        raise NotAllowed(_("You cannot block yourself or your family."))
    player.blocks.get_or_create(blocked=other)
    shared = other.seats.unfinished().filter(match__seats__player=player)
    for code, seat_id in shared.values_list("match__code", "pk"):
        talk.set_muted(code, player, seat_id, muted=True)


def report(reporter: Player, player: Player, name: str) -> None:
    Report.objects.get_or_create(player=player, reporter=reporter, name=name, handled=False)
