"""Counting an event that finished under older rules again, if its organiser chooses to."""

from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import StaleRequest
from tournaments.events.corrections import CorrectionEffect, place_again
from tournaments.events.log import log
from tournaments.events.organising import organising
from tournaments.events.programme import programme_of
from tournaments.models import Action, Event, Stage


def effect_of_switching(event: Event) -> CorrectionEffect | None:
    """Return what a recount, or undoing one, would do. None if that is nothing."""
    if event.stage != Stage.FINISHED or not event.setup.has_rounds:
        return None
    if not (event.old_count or event.log.filter(action=Action.RECOUNTED).exists()):
        return None
    now = programme_of(event)
    other = replace(now, setup=replace(now.setup, old_count=not event.old_count))
    effect, published = CorrectionEffect(now.standings(), other.standings()), now.places()
    effect.places = {
        pk: (published[pk], place) for pk, place in other.places().items() if place != published[pk]
    }
    return effect if effect.moves or effect.places else None


def recount(code: str, actor: Player | None, *, undo: bool) -> None:
    """Count a finished event by today's rules, or with `undo` as it was first published.

    Its tables stay, and so does any finale.
    """
    with organising(code, actor, Stage.FINISHED) as event:
        if event.old_count == undo or not effect_of_switching(event):
            raise StaleRequest(_("There is nothing to count again."))
        event.old_count = undo
        place_again(event)
        log(event, Action.RECOUNT_UNDONE if undo else Action.RECOUNTED, actor)
