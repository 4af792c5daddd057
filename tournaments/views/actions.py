"""What the buttons of any event do. Each checks the role where it makes its change."""

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.tables.refusals import NotAllowed
from tournaments.events import answers, entries, organising
from tournaments.forms.buttons import IdForm
from tournaments.forms.desk import (
    BotsForm,
    MinutesForm,
    ReasonForm,
    RoundsForm,
    SeedForm,
    TableForm,
)
from tournaments.models import Event, Reply
from tournaments.views.access import Visit, at_event, event_button


def _named_player(visit: Visit) -> Player:
    """Return the player whose id a button sent."""
    sent = IdForm.read(visit.request)
    if (player := Player.objects.filter(pk=sent["id"], is_active=True).first()) is None:
        raise NotAllowed(_("Only the club's members can do that."))
    return player


@event_button
def enter(visit: Visit, event: Event) -> None:
    entries.enter(event.code, visit.player, player=_named_player(visit))


@require_POST
@at_event()
def answer(visit: Visit, event: Event, reply: str) -> HttpResponseBase:
    answers.answer(event.code, visit.player, _named_player(visit), Reply(reply))
    return visit.redirect(event)


@event_button
def check_in(visit: Visit, event: Event) -> None:
    sent = IdForm.read(visit.request)
    entries.check_in(event.code, visit.player, entrant_id=sent["id"])


@event_button
def sit_out(visit: Visit, event: Event) -> None:
    """Leave out the entrant whose id is sent. A table knows no ids, and means its own players."""
    if "table" in visit.data:
        entrant_ids = entries.held_at(event, visit.player, TableForm.read(visit.request)["table"])
    else:
        entrant_ids = [IdForm.read(visit.request)["id"]]
    for entrant_id in entrant_ids:
        entries.sit_out(event.code, visit.player, entrant_id=entrant_id)


@event_button
def come_back(visit: Visit, event: Event) -> None:
    sent = IdForm.read(visit.request)
    entries.come_back(event.code, visit.player, entrant_id=sent["id"])


@event_button
def withdraw(visit: Visit, event: Event) -> None:
    sent = IdForm.read(visit.request)
    entries.withdraw(event.code, visit.player, entrant_id=sent["id"])


@event_button
def add_bots(visit: Visit, event: Event) -> None:
    sent = BotsForm.read(visit.request)
    entries.add_bots(event.code, visit.player, number=sent["number"], level=sent["level"])


@event_button
def set_seed(visit: Visit, event: Event) -> None:
    sent = SeedForm.read(visit.request)
    organising.set_seed(event.code, visit.player, entrant_id=sent["id"], seed=sent["seed"])


@event_button
def start(visit: Visit, event: Event) -> None:
    organising.start(event.code, visit.player)


@event_button
def pause(visit: Visit, event: Event) -> None:
    sent = ReasonForm.read(visit.request)
    organising.pause(event.code, visit.player, reason=sent["reason"])


@event_button
def resume(visit: Visit, event: Event) -> None:
    organising.resume(event.code, visit.player)


@event_button
def give_time(visit: Visit, event: Event) -> None:
    sent = MinutesForm.read(visit.request)
    organising.give_time(event.code, visit.player, minutes=sent["minutes"])


@event_button
def set_rounds(visit: Visit, event: Event) -> None:
    sent = RoundsForm.read(visit.request)
    organising.set_rounds(event.code, visit.player, rounds=sent["rounds"])


@event_button
def cancel(visit: Visit, event: Event) -> None:
    sent = ReasonForm.read(visit.request)
    organising.cancel(event.code, visit.player, reason=sent["reason"])
