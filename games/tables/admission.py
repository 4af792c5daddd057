"""Who may sit at a table: blocks, ratings, and the care taken of children."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.circles import Circle
from accounts.models import Player
from games.kinds import kind_of
from games.models import Match, Seat
from games.ratings import terms
from games.tables.refusals import NotAllowed

CHILDS_TABLE = gettext_lazy(
    "This is a child's table, for family and invited players. To join in, ask their parent "
    "to make a table."
)


def check_open_seating(match: Match) -> None:
    """Refuse to change who sits at a table whose seats were given out."""
    if kind_of(match).assigns_seats:
        raise NotAllowed(_("This is a tournament's table, so the tournament says who sits here."))


def check_welcome(match: Match, player: Player, device_owner: Player | None = None) -> None:
    """Refuse a seat to somebody who must not meet those already at the table."""
    seated = {pk for seat in match.people for pk in seat.player_ids}
    if seated & (player.blocked_ids() | (device_owner.blocked_ids() if device_owner else set())):
        raise NotAllowed(_("You cannot join this table."))
    if player.is_child and match.public:
        raise NotAllowed(_("Children play at private tables only."))
    if match.removed.filter(pk__in=[player.pk, (device_owner or player).pk]).exists():
        raise NotAllowed(_("The host has removed you from this table."))
    invitation = match.invitations.filter(player=player).first()
    if invitation and Circle.of(player).is_close_to(invitation.sender):  # or no longer counts
        return
    host = match.host
    if host and host.is_family_of(player):
        return
    if player.is_child and device_owner is None:
        raise NotAllowed(_("You need an invitation. Ask your parent to open this link."))
    if host and host.is_child:
        raise NotAllowed(str(CHILDS_TABLE))


def why_unwelcome(match: Match, player: Player | None) -> str:
    """Return why sitting down would be refused, so that the page need not offer a seat in vain."""
    if match.host and match.host.is_child and player is None:
        return str(CHILDS_TABLE)
    needs_rating = match.rated and kind_of(match).insists_on_rating
    if needs_rating and (reason := terms.why_unrated(Seat(player=player))):
        return reason
    if player is None:
        return ""
    try:
        check_welcome(match, player)
    except NotAllowed as refusal:
        return str(refusal)
    return ""
