"""An event's pages for paper."""

from django.http import Http404, HttpResponseBase
from django.views.decorators.http import require_safe

from tournaments.display.names import Audience
from tournaments.display.overview import Overview, by_name
from tournaments.models import Event, Role
from tournaments.views.access import Visit, at_event

PRINTS = ("seating", "slips", "standings", "certificates", "links")


@require_safe
@at_event(Role.SCORER)
def print_page(visit: Visit, event: Event, what: str) -> HttpResponseBase:
    """Show one of an event's pages for printing.

    What goes on the wall has nicknames; what is handed to its owner has their name.
    """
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
        ranking=overview.ranking_with_scores,
        links=[(name, visit.origin + name.entrant.get_absolute_url()) for name in overview.entered],
    )
