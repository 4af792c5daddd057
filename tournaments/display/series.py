"""A series' page."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from tournaments.display.answers import replies
from tournaments.display.next_event import is_called_off, with_entered
from tournaments.models import Event, Role, Series, Stage

EARLIER = 5


def series_page(series: Series, viewer: Player | None, role: Role) -> dict[str, Any]:
    """Return the context of a series' page: its coming dates with the viewer's answers."""
    events = series.events.defer("planned", "seeds").order_by("starts_at")
    coming = list(with_entered(events.filter(Q(stage=Stage.OPEN) | is_called_off())))
    said = replies(coming, [viewer.pk]) if viewer and role.is_member else {}
    usual = Event(**series.settings)
    return {
        "series": series,
        "is_running": series.is_running,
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
