"""The door of a room, where people are ticked in and walk-ins are added."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _

from games.tables.refusals import Refusal
from games.views.pad import htmx_redirect
from tournaments.clubs import people
from tournaments.display.names import Audience
from tournaments.display.overview import Overview
from tournaments.display.room.door import door_lists
from tournaments.events.modes import mode_of
from tournaments.events.room import door
from tournaments.forms.room import TickForm, WalkInForm
from tournaments.models import Entrant, Event, Role
from tournaments.views.access import Visit, at_event, event_button


@at_event(Role.SCORER)
def at_the_door(visit: Visit, event: Event) -> HttpResponseBase:
    """Show the door's lists, and tick somebody in or add a walk-in."""
    if not mode_of(event).takes_names:
        raise Http404
    request, namesakes, entrant = visit.request, [], None
    ticking = "person" in request.POST or "player" in request.POST
    form = WalkInForm(None if ticking else visit.data)
    try:
        if ticking:
            entrant = _tick_in(visit, event)
        elif form.is_valid():
            entrant = door.walk_in(
                event.code,
                visit.player,
                name=form.values["name"],
                child=form.values["child"],
                key=form.values["key"],
                # An answer holds for the name that was asked about, which may have been retyped.
                new=request.POST.get("new") in ("1", form.values["name"]),
            )
    except door.NamesakeInClub as question:
        namesakes = question.namesakes
    except Refusal as refusal:
        if ticking:
            raise
        form.add_error(None, str(refusal))
    if entrant:
        return htmx_redirect(
            request, reverse("event-door", args=[event.code], query={"show": entrant.pk})
        )
    names = Overview(event, Audience.STAFF).names
    shown = next((name for pk, name in names.items() if str(pk) == request.GET.get("show")), None)
    return visit.render(
        "tournaments/events/room/door.html",
        event=event,
        takes_entries=mode_of(event).takes_entries,
        form=form,
        namesakes=namesakes,
        shown=shown,
        link=shown and visit.origin + shown.entrant.get_absolute_url(),
        **door_lists(event, names, request.GET.get("q", "")[:100]),
    )


@transaction.atomic
def _tick_in(visit: Visit, event: Event) -> Entrant:
    """Tick in whoever the button names, as a child if that box was ticked beside the name."""
    sent = TickForm.read(visit.request)
    if sent["child"] and sent["person"]:
        people.mark_as_child(visit.club, visit.player, sent["person"])
    entrant = door.tick_in(
        event.code, visit.player, person_id=sent["person"], player_id=sent["player"]
    )
    if sent["child"] and not entrant.is_child:
        message = _("%(name)s has a grown-up's account, so is not marked as a child.")
        messages.info(visit.request, message % {"name": entrant})
    return entrant


@event_button
def tick_everyone(visit: Visit, event: Event) -> None:
    door.tick_everyone(event.code, visit.player)
