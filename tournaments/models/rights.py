"""Who may do what in a club."""

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, guarded_by
from games.tables.refusals import NotAllowed
from tournaments.models.club import Club, Role
from tournaments.models.table import EventTable

ONLY = {
    Role.MEMBER: _("Only the club's members can do that."),
    Role.SCORER: _("Only the club's scorers and organisers can do that."),
    Role.ORGANISER: _("Only the club's organisers can do that."),
    Role.OWNER: _("Only the club's owner can do that."),
}


def require(club: Club, player: Player | None, least: Role) -> Role:
    """Return the player's role, or raise `NotAllowed` if it is less than this one."""
    if (role := club.role_of(player)) < least:
        raise NotAllowed(str(ONLY[least]))
    return role


def require_own(club: Club, actor: Player | None, player: Player | None, others: Role) -> None:
    """Raise `NotAllowed` unless the actor may act for this player.

    A member acts for themselves and their children. For anyone else it takes `others`.
    """
    own = actor and player and actor.pk in (player.pk, *player.guardian_ids)
    require(club, actor, Role.MEMBER if own else others)


def check_impartial(table: EventTable, actor: Player | None, role: Role) -> None:
    """Raise `NotAllowed` if a mere scorer, or their child, plays at this table."""
    pk = actor.pk if actor else 0
    own = Q(entrant__player=pk) | guarded_by(pk, path="entrant__player__")
    if role < Role.ORGANISER and table.assignments.filter(own).exists():
        raise NotAllowed(_("You or your child play at this table, so another scorer must do that."))
