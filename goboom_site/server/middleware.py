import logging
from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.db import OperationalError
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
    JsonResponse,
)
from django.middleware.common import CommonMiddleware
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.limits import TooMany
from games.live import is_held_open

View = Callable[[HttpRequest], HttpResponseBase]

log = logging.getLogger(__name__)

_zones = cache(available_timezones)


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Such a response goes on after Django has finished with it.
        return response if is_held_open(request) else super().process_response(request, response)


class ProbeFriendlyCommonMiddleware(CommonMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        # Monitors ask each process by its own address, which is not among the site's names.
        is_probe = request.path in ("/healthz", "/metrics")
        return None if is_probe else super().process_request(request)


def time_zone_middleware(get_response: View) -> View:
    """Days begin and end where the visitor is. `site.js` names the zone in a cookie."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        zone = "" if request.path.startswith("/api/") else request.COOKIES.get("zone", "")
        with timezone.override(zone if zone and zone in _zones() else None):
            return get_response(request)

    return middleware


class DatabaseUnavailableMiddleware(MiddlewareMixin):
    """Past a limit, or without the database, the answer says when to try again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooMany):
            status, reason, headers = error.status, str(error), error.headers
        elif isinstance(error, OperationalError):
            log.warning("Could not use the database: %s", error)
            reason = _("The site cannot reach its database. Your games are saved.")
            status, headers = 503, {"Retry-After": "5"}
        else:
            return None
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": reason}, status=status, headers=headers)
        page = render_to_string("goboom_site/pages/try_later.html", {"reason": reason})
        return HttpResponse(page, status=status, headers=headers)
