"""An event's pages for paper."""

from django.http import Http404, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.views.decorators.http import require_safe

from tournaments.display.printing import PRINTS, printed
from tournaments.models import Event, Role
from tournaments.views.access import Visit, at_event


@require_safe
@at_event(Role.SCORER)
def print_page(visit: Visit, event: Event, what: str) -> HttpResponseBase:
    """Show one of an event's pages for printing."""
    if what not in PRINTS:
        raise Http404
    return HttpResponse(printed(event, what, visit.origin, timezone.get_current_timezone_name()))
