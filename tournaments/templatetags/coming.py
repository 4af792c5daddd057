"""The tag that lists coming events on a page of `games`, which knows nothing of them."""

from datetime import timedelta
from typing import Any

from django import template
from django.db.models import F, Q
from django.utils import timezone

from tournaments.display.next_event import is_next_of_any_series
from tournaments.models import Event, Stage

MOST_LISTED = 4
FORGOTTEN = timedelta(days=14)  # an event with no date that nobody has started by then

register = template.Library()


@register.inclusion_tag("tournaments/events/coming_in_public.html")
def coming_public_events() -> dict[str, Any]:
    """Draw the next events of public clubs, in one query. It is not for a child's page."""
    now = timezone.now()
    is_coming = Q(starts_at__gte=now) | Q(starts_at=None, created_at__gte=now - FORGOTTEN)
    events = Event.objects.filter(
        is_coming, is_next_of_any_series(), club__public=True, stage=Stage.OPEN
    )
    events = events.select_related("club").order_by(F("starts_at").asc(nulls_last=True), "-pk")
    return {"events": events[:MOST_LISTED]}
