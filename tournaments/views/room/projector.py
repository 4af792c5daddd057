"""The projector's page, which a key opens."""

import secrets

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe
from django_htmx.middleware import HtmxDetails

from games import live
from tournaments.display.room.projector import projector_feed
from tournaments.models import Event
from tournaments.views.access import turn_child_away


def _by_key(code: str, key: str) -> Event:
    """Return the event, if this is its room's key.

    The key opens it without signing in, for the projector's computer and for phones.
    """
    event = get_object_or_404(Event.objects.select_related("club"), code=code, in_room=True)
    if not secrets.compare_digest(key, event.room_key):
        raise Http404
    return event


@require_safe
@never_cache
def projector(request: HttpRequest, code: str, key: str) -> HttpResponseBase:
    """Show the projector's page, or to HTMX only its live part."""
    event = _by_key(code, key)
    if turned_away := turn_child_away(request, event.club):
        return turned_away
    html = projector_feed.html_for(event, live.Viewer.of(request))
    if HtmxDetails(request):
        return HttpResponse(html)
    return render(request, "tournaments/events/room/projector.html", {"event": event, "live": html})


@require_GET
def stream(request: HttpRequest, code: str, key: str) -> HttpResponseBase:
    event, viewer = _by_key(code, key), live.Viewer.of(request)
    return turn_child_away(request, event.club) or live.watch(request, projector_feed, code, viewer)
