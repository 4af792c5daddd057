"""Granting a bye ahead, to somebody who must miss a round."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import Refusal, StaleRequest
from tournaments.events.log import log
from tournaments.events.modes import mode_of
from tournaments.events.organising import organising
from tournaments.models import Action, Bye, Event, Stage
from tournaments.models.entrant import HOLDING_A_PLACE


@contextmanager
def _changing_byes(code: str, actor: Player | None) -> Iterator[Event]:
    with organising(code, actor, Stage.OPEN, Stage.RUNNING, Stage.PAUSED) as event:
        if not event.takes_byes:
            raise StaleRequest(_("Only a mixer or a Swiss, before its finals, has byes to grant."))
        yield event


def _make_way(event: Event, number: int) -> None:
    """Have a round drawn again if it is a draft, or refuse if it has been published."""
    if number <= event.round_number:
        mode_of(event).discard_draft()
    if number <= event.round_number:
        raise StaleRequest(_("Round %(n)d has already been seated.") % {"n": number})


def grant(code: str, actor: Player | None, entrant_id: int, number: int, halves: int) -> None:
    """Give an entrant a bye in a round that is yet to be published."""
    with _changing_byes(code, actor) as event:
        entrant = event.entrants.filter(pk=entrant_id, presence__in=HOLDING_A_PLACE).first()
        if entrant is None:
            raise StaleRequest(_("That entrant has already withdrawn."))
        if number > event.rounds:
            raise Refusal(_("The last round is round %(n)d.") % {"n": event.rounds})
        _make_way(event, number)
        entrant.byes.update_or_create(round=number, defaults={"halves": halves})
        log(event, Action.BYE_GRANTED, actor, entrant, round=number)


def take_back(code: str, actor: Player | None, bye_id: int) -> None:
    with _changing_byes(code, actor) as event:
        if bye := Bye.objects.filter(entrant__event=event, pk=bye_id).first():
            _make_way(event, bye.round)
            bye.delete()
            log(event, Action.BYE_REMOVED, actor, bye.entrant, round=bye.round)
