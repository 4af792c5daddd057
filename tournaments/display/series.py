"""A series' page."""

from typing import Any

from django.utils import timezone

from accounts.models import Player
from tournaments.display.answers import replies
from tournaments.display.next_event import with_entered
from tournaments.models import Event, Role, Series

EARLIER = 5


def series_page(series: Series, viewer: Player | None, role: Role) -> dict[str, Any]:
    """Return the context of a series' page: its coming dates with the viewer's answers."""
    events, now = series.events.defer("planned", "seeds").order_by("starts_at"), timezone.now()
    dated = events.exclude(series_date=None)
    coming = list(with_entered(dated.filter(started_at=None, starts_at__gt=now)))
    said = replies(coming, [viewer.pk]) if viewer and role.is_member else {}
    usual = Event(**series.settings)
    return {
        "series": series,
        "usual": usual,
        "venue": usual.venue_for(member=role.is_member),
        "is_abroad": series.club.zone.key != timezone.get_current_timezone_name(),
        "dates": [
            {
                "event": one,
                "is_moved": one.series_date
                and one.starts_at != series.settings_on(one.series_date)["starts_at"],
                "reply": viewer and said.get((one.pk, viewer.pk)),
            }
            for one in coming
        ],
        "earlier": events.exclude(started_at=None).reverse()[:EARLIER],
    }
