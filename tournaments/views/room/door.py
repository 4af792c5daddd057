"""The organiser's pages for an evening in a room, and the projector's."""

import secrets

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe
from django_htmx.middleware import HtmxDetails

from games import live
from games.forms.actions import read
from games.pad.forms import SlipForm
from games.tables.refusals import Refusal, StaleRequest
from games.views.pad import onward
from tournaments.display.names import Audience
from tournaments.display.overview import Overview, table_title
from tournaments.display.room.desk import by_name, render_room, room_feed
from tournaments.display.room.door import door_lists
from tournaments.events.room import door, scores
from tournaments.forms import buttons as actions
from tournaments.models import Event, Outcome, Role, Wish, WishKind
from tournaments.views.access import Visit, at_event

PRINTS = ("seating", "slips", "standings", "certificates", "links")


def _in_room(event: Event) -> None:
    if not event.in_room:
        raise Http404


@at_event(Role.SCORER)
def at_the_door(visit: Visit, event: Event) -> HttpResponseBase:
    _in_room(event)
    request, namesakes, entrant = visit.request, [], None
    ticking = "person" in request.POST or "player" in request.POST
    form = actions.WalkInForm(None if ticking else visit.data)
    try:
        if ticking:
            entrant = door.tick_in(
                event.code, visit.player, *read(actions.TickForm, request).values()
            )
        elif form.is_valid():
            entrant = door.walk_in(
                event.code, visit.player, **form.cleaned_data, new="new" in request.POST
            )
    except door.NamesakeOnRoster as question:
        namesakes = question.namesakes
    except Refusal as refusal:
        if ticking:
            raise
        form.add_error(None, str(refusal))
    if entrant:
        return onward(request, f"{request.path}?show={entrant.pk}")
    names = Overview(event, Audience.STAFF).names
    shown = next((name for pk, name in names.items() if str(pk) == request.GET.get("show")), None)
    return visit.render(
        "tournaments/events/room/door.html",
        event=event,
        form=form,
        namesakes=namesakes,
        shown=shown,
        link=shown and visit.origin + shown.entrant.get_absolute_url(),
        **door_lists(event, names, request.GET.get("q", "")[:100]),
    )


@require_safe
@at_event(Role.ORGANISER)
def wishes(visit: Visit, event: Event) -> HttpResponseBase:
    _in_room(event)
    names = Overview(event, Audience.STAFF).names
    made = Wish.objects.filter(entrant__event=event)
    return visit.render(
        "tournaments/events/room/wishes.html",
        event=event,
        names=sorted(names.values(), key=lambda name: name.name.casefold()),
        wishes=[
            (one, names[one.entrant_id], names.get(one.other_id or 0, one.table)) for one in made
        ],
        wants=WishKind.choices,
    )


@at_event(Role.SCORER)
def slip(visit: Visit, event: Event, pk: int) -> HttpResponseBase:
    """Saving one leads to the next table that is still out."""
    _in_room(event)
    table, names = (
        get_object_or_404(event.tables, pk=pk, published=True),
        Overview(event, Audience.STAFF).names,
    )
    if table.outcome and not (visit.data and table.sheet):
        raise StaleRequest(_("That table already has its result."))
    form = SlipForm(visit.data, scores.sheet_at(event, table, names=names))
    out = event.tables.filter(published=True, outcome=Outcome.PENDING).exclude(pk=pk)
    if form.is_valid():
        try:
            if table.sheet != form.sheet.to_json():  # or else this is the same slip, sent twice
                scores.enter_slip(event.code, visit.player, pk, form.sheet)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            winners = (
                n
                for n, place in zip(form.sheet.names, form.sheet.places, strict=True)
                if place == 1
            )
            words = {"table": table_title(table), "names": ", ".join(winners)}
            messages.success(visit.request, _("%(table)s is saved. First: %(names)s.") % words)
            following = out.filter(pk__gt=pk).first() or out.first()
            args = [event.code, following.pk] if following else [event.code]
            return onward(
                visit.request, reverse("event-slip" if following else "event-desk", args=args)
            )
    players = [names[assignment.entrant_id] for assignment in scores.players_at(table)]
    return visit.render(
        "tournaments/events/room/slip.html",
        event=event,
        table=table,
        title=table_title(table),
        form=form,
        out=out,
        players=players,
        absent=[
            names[assignment.entrant_id] for assignment in table.assignments.filter(absent=True)
        ],
    )


@require_safe
@at_event(Role.SCORER)
def print_page(visit: Visit, event: Event, what: str) -> HttpResponseBase:
    """What goes on the wall has nicknames; what is handed to its owner has their name."""
    if what not in PRINTS:
        raise Http404
    own = what in ("certificates", "links")
    overview = Overview(event, Audience.STAFF if own else Audience.ROOM)
    current, rules = overview.current, event.rules
    return visit.render(
        f"tournaments/events/print/{what}.html",
        event=event,
        overview=overview,
        tables=current,
        seated=by_name(current),
        deals=range(1, min(rules.rounds or (1 if rules.is_quick else 8), 12) + 1),
        ranking=[
            (place, name, overview.standing_of.get(name.entrant.pk))
            for place, name in overview.ranking
        ],
        links=[(name, visit.origin + name.entrant.get_absolute_url()) for name in overview.entered],
    )


def _by_key(code: str, key: str) -> Event:
    """The key opens it without signing in, for the projector's computer and for phones."""
    event = get_object_or_404(Event.objects.select_related("club"), code=code, in_room=True)
    if not secrets.compare_digest(key, event.room_key):
        raise Http404
    return event


@require_safe
@never_cache
def projector(request: HttpRequest, code: str, key: str) -> HttpResponse:
    event, viewer = _by_key(code, key), live.Viewer.of(request)
    html = render_room(event, [viewer])[viewer]
    if HtmxDetails(request):
        return HttpResponse(html)
    return render(request, "tournaments/events/room/projector.html", {"event": event, "live": html})


@require_GET
def projector_stream(request: HttpRequest, code: str, key: str) -> HttpResponseBase:
    return live.watch(request, room_feed, _by_key(code, key).code, live.Viewer.of(request))
