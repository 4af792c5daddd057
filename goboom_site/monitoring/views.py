"""The pages that monitors ask for: health and metrics."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from goboom_site.monitoring import health
from goboom_site.monitoring.metrics import registry


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Answer with each part's health: 503 without the database, or with `?all`, without any part.

    People can play with the database and room on its disk, so nothing else counts as down.
    """
    if "alive" in request.GET:  # even without it, this has better words than the proxy
        return JsonResponse({})
    parts = health.check_parts()
    can_play = parts["database"] and "disk" not in parts
    is_well = all(parts.values()) if "all" in request.GET else can_play
    return JsonResponse(parts, status=200 if is_well else 503)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """Answer with the metrics, or 404 without the right token."""
    token, given = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not (token and constant_time_compare(given, f"Bearer {token}")):
        raise Http404
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)
