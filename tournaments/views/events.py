"""Looking at an event."""

from django.http import Http404, HttpResponse, HttpResponseBase, JsonResponse
from django.views.decorators.http import require_GET, require_safe
from django_htmx.middleware import HtmxDetails

from accounts import limits
from games import live
from tournaments.display import results_file
from tournaments.display.entrant import entrant_page, has_page
from tournaments.display.event import event_feed
from tournaments.display.names import Audience, named_changes
from tournaments.display.overview import Overview
from tournaments.display.shared import overview_of, recount_effect
from tournaments.display.standings import standings_table
from tournaments.events.modes import mode_of
from tournaments.models import Event, Role
from tournaments.views.access import Visit, at_event

MOST_LOGGED = 500


@require_safe
@at_event()
def event(visit: Visit, event: Event) -> HttpResponseBase:
    """Show an event's page, or to HTMX only its live part."""
    html = event_feed.html_for(event, live.Viewer.of(visit.request))
    if HtmxDetails(visit.request):
        return HttpResponse(html)
    return visit.render("tournaments/events/page.html", event=event, live=html)


@require_GET
@at_event()
def stream(visit: Visit, event: Event) -> HttpResponseBase:
    return live.watch(visit.request, event_feed, event.code, live.Viewer.of(visit.request))


@require_safe
@at_event()
def one_round(visit: Visit, event: Event, number: int) -> HttpResponseBase:
    overview = overview_of(event, visit.audience)
    if number not in overview.round_numbers:
        raise Http404
    return visit.render(
        "tournaments/events/round.html",
        event=event,
        overview=overview,
        number=number,
        tables=overview.round(number),
    )


@require_safe
@at_event()
def standings(visit: Visit, event: Event) -> HttpResponseBase:
    overview = overview_of(event, visit.audience)
    return visit.render(
        "tournaments/events/all_standings.html",
        event=event,
        standings=standings_table(overview),
        places=overview.places if event.seeds else [],
    )


@require_safe
@at_event()
def entrant(visit: Visit, event: Event, pk: int) -> HttpResponseBase:
    """Show one entrant's matches, and the tie-breaks behind their place."""
    overview = overview_of(event, visit.audience)
    if not has_page(overview, pk):
        raise Http404
    return visit.render(mode_of(event).entrant_template, event=event, **entrant_page(overview, pk))


@require_safe
@at_event(Role.MEMBER)
def log(visit: Visit, event: Event) -> HttpResponseBase:
    """Show an event's log, with an undo button on each table's latest correction."""
    names = Overview(event, Audience.STAFF if visit.role.is_scorer else visit.audience).names
    entries, seen = [], set()
    for entry in event.log.select_related("by", "correction")[:MOST_LOGGED]:
        text = entry.sentence(names.get(entry.entrant_id or 0))
        standing = getattr(entry, "correction", None)
        undoable = standing and not standing.undone and standing.table_id not in seen
        seen |= {standing.table_id} if standing and not standing.undone else set()
        entries.append(
            (entry, text, named_changes(entry.changes, names), standing if undoable else None)
        )
    return visit.render(
        "tournaments/events/log.html",
        event=event,
        entries=entries,
        recounted=not event.old_count and recount_effect(event),
    )


@require_safe
@at_event()
def export(visit: Visit, event: Event, ending: str) -> HttpResponseBase:
    """Send an event's results as a CSV or JSON file."""
    limits.EXPORTS.spend(visit.request)
    audience = visit.audience if visit.role.is_member else Audience.PROGRAMS
    overview = Overview(event, Audience.STAFF if visit.role.is_scorer else audience)
    headers = {"Content-Disposition": f'attachment; filename="goboom-results.{ending}"'}
    if ending == "json":
        return JsonResponse(results_file.as_json(overview), headers=headers)
    return HttpResponse(results_file.as_csv(overview), "text/csv; charset=utf-8", headers=headers)
