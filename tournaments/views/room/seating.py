"""Seating a room by hand: wishes, drafts, late-comers and the round's clock."""

from django.contrib import messages
from django.http import Http404, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.display.alphabet import alphabetical
from tournaments.display.names import Audience
from tournaments.display.overview import Overview
from tournaments.events.modes import mode_of
from tournaments.events.room import drafts
from tournaments.forms.buttons import IdForm, IdsForm
from tournaments.forms.room import LateComerForm, WishForm
from tournaments.models import Event, Role, Wish, WishKind
from tournaments.views.access import Visit, at_event, event_button


@require_safe
@at_event(Role.ORGANISER)
def wishes(visit: Visit, event: Event) -> HttpResponseBase:
    """List an event's seating wishes, with the form for another."""
    if not mode_of(event).seated_by_hand:
        raise Http404
    names = Overview(event, Audience.STAFF).names
    made = Wish.objects.filter(entrant__event=event)
    return visit.render(
        "tournaments/events/room/wishes.html",
        event=event,
        names=alphabetical(names.values()),
        wishes=[
            (one, names[one.entrant_id], names.get(one.other_id or 0, one.table)) for one in made
        ],
        wants=WishKind.choices,
    )


@event_button
def add_wish(visit: Visit, event: Event) -> None:
    sent = WishForm.read(visit.request)
    drafts.add_wish(
        event.code,
        visit.player,
        entrant_id=sent["id"],
        want=sent["want"],
        other_id=sent["other"],
        table=sent["table"],
    )


@event_button
def remove_wish(visit: Visit, event: Event) -> None:
    sent = IdForm.read(visit.request)
    drafts.remove_wish(event.code, visit.player, wish_id=sent["id"])


@event_button
def swap(visit: Visit, event: Event) -> None:
    sent = IdsForm.read(visit.request)
    drafts.swap(event.code, visit.player, entrants=sent["ids"])


@event_button
def draw_again(visit: Visit, event: Event) -> None:
    drafts.draw_again(event.code, visit.player)


@event_button
def publish(visit: Visit, event: Event) -> None:
    """Publish the draft. With a swap still ticked, make that instead, so that it is seen first."""
    sent = IdForm.read(visit.request)
    if ticked := IdsForm.read(visit.request)["ids"]:
        drafts.swap(event.code, visit.player, entrants=ticked)
        message = _("The two that were ticked are swapped. The round is not published yet.")
        messages.info(visit.request, message)
    else:
        drafts.publish(event.code, visit.player, draft=sent["id"])


@event_button
def seat_late(visit: Visit, event: Event) -> None:
    sent = LateComerForm.read(visit.request)["chair"]
    drafts.seat_late(event.code, visit.player, entrant_id=sent.entrant_id, table_id=sent.table_id)


@event_button
def call_time(visit: Visit, event: Event) -> None:
    drafts.call_time(event.code, visit.player)
