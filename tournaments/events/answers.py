"""Saying whether one is coming."""

from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import NotAllowed, Refusal, StaleRequest
from tournaments.events.entries import admit, withdraw_locked
from tournaments.events.locking import locked_event
from tournaments.models import Entrant, Reply, Role, Stage
from tournaments.models.rights import require_own


def answer(code: str, actor: Player | None, player: Player, reply: Reply) -> None:
    """Store a member's answer: the actor's, their child's, or for an organiser anybody's.

    Coming enters them, and any other reply gives up their place. Saying it again changes nothing.
    """
    with locked_event(code) as event:
        require_own(event.club, actor, player, Role.ORGANISER)
        if not event.club.role_of(player).is_member:
            raise NotAllowed(_("Only the club's members can enter."))
        if event.stage != Stage.OPEN:
            raise StaleRequest(_("It is too late to answer: this has started or was cancelled."))
        if reply == Reply.MAYBE and event.final_of_id:  # which would give the place to a reserve
            raise Refusal(_("A final needs a yes or a no."))
        entrant = event.entrants.filter(player=player).first()
        if reply == Reply.COMING:
            event.answers.filter(player=player).delete()
            if entrant is None:
                new = Entrant(event=event, player=player, checked_in=event.is_checking_in)
                admit(event, new, actor)
        else:
            event.answers.update_or_create(player=player, defaults={"reply": reply})
            if entrant:
                withdraw_locked(event, entrant, actor)
