from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import timezone

from games.live import is_held_open

View = Callable[[HttpRequest], HttpResponseBase]

_zones = cache(available_timezones)


class Compress(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Such a response goes on after Django has finished with it.
        return response if is_held_open(request) else super().process_response(request, response)


def local_time(get_response: View) -> View:
    """Days begin and end where the visitor is. `site.js` names the zone in a cookie."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        zone = "" if request.path.startswith("/api/") else request.COOKIES.get("zone", "")
        with timezone.override(zone if zone and zone in _zones() else None):
            return get_response(request)

    return middleware
