"""Timing and logging each request."""

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from goboom_site.monitoring.logs import route_of
from goboom_site.monitoring.metrics import REQUESTS

View = Callable[[HttpRequest], HttpResponseBase]

log = logging.getLogger(__name__)

ARRIVED = "goboom.arrived"  # set by `asgi`, so that the wait for a thread is counted
METHODS = {"GET", "HEAD", "POST"}


def timing_middleware(get_response: View) -> View:
    """Add each request's time to the metrics, and log it without its path."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        start = request.META.get("asgi.scope", {}).get(ARRIVED) or time.monotonic()
        response = get_response(request)
        seconds, route, status = time.monotonic() - start, route_of(request), response.status_code
        REQUESTS.labels(route, status).observe(seconds)
        if log.isEnabledFor(logging.INFO) and route != "/healthz":
            method = request.method if request.method in METHODS else "other"
            fields = {"method": method, "route": route, "status": status}
            fields["ms"] = round(1000 * seconds, 1)
            if status >= 400:  # only then is it needed, to find out who is at it
                fields["address"] = request.META.get("REMOTE_ADDR")
            log.info("request", extra={"fields": fields})
        return response

    return middleware
