"""What the hub needs in order to keep one of an event's pages up to date."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from games.live import Viewer
from tournaments.models import Event

MOST_TABLES, MOST_STANDINGS = 32, 64  # on the live page; the rest are a link away


@dataclass(eq=False)
class EventFeed:
    """One of the live pages of an event."""

    name: str
    draw: Callable[[Event, Collection[Viewer]], Mapping[Viewer, str]]

    def versions(self, keys: Collection[str]) -> Mapping[str, int]:
        return dict(Event.objects.filter(code__in=keys).values_list("code", "version"))

    def render(self, key: str, viewers: Collection[Viewer]) -> tuple[int, Mapping[Viewer, str]]:
        event = Event.objects.select_related("club").filter(code=key).first()
        return (event.version, self.draw(event, viewers)) if event else (0, {})
