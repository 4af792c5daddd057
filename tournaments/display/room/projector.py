"""The projector's live page: who sits where, the clock and the standings."""

from collections.abc import Collection, Mapping

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from games.display import sharing
from games.live import Viewer
from tournaments.display.feed import EventFeed
from tournaments.display.names import Audience
from tournaments.display.overview import Overview, by_name
from tournaments.events.modes.base import ROOM_FEED
from tournaments.models import Event


def render_projector(event: Event, viewers: Collection[Viewer]) -> Mapping[Viewer, str]:
    """Return the live part of the projector's page for each viewer."""
    overview = Overview(event, Audience.ROOM)
    current = overview.current
    context = {
        "event": event,
        "overview": overview,
        "round": current[0].table.round if current and current[0].table else None,
        "seated": by_name(current),
        "playing": any(tile.table and not tile.table.outcome for tile in current),
        "ranking": overview.ranking_with_scores,
    }
    path = reverse("event-room", args=[event.code, event.room_key])
    pages = {}
    for viewer in viewers:
        own = {"link": sharing.shareable_origin(viewer.origin) + path}
        with translation.override(viewer.language):
            pages[viewer] = render_to_string(
                "tournaments/events/room/room_live.html", context | own
            )
    return pages


projector_feed = EventFeed(ROOM_FEED, render_projector)
