"""What the hub needs in order to keep one of an event's pages up to date."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from django.utils import translation

from games.live import Page, Viewer
from tournaments.models import Event, Member


@dataclass(eq=False)
class EventFeed:
    """One of the live pages of an event. `draw` is given viewers of the active language."""

    name: str
    draw: Callable[[Event, Sequence[Viewer]], Mapping[Viewer, Page]]

    def versions(self, keys: Collection[str]) -> Mapping[str, int]:
        return dict(Event.objects.filter(code__in=keys).values_list("code", "version"))

    def render(self, key: str, viewers: Collection[Viewer]) -> tuple[int, Mapping[Viewer, Page]]:
        event = Event.objects.select_related("club").filter(code=key).first()
        return (event.version, self._pages(event, viewers)) if event else (0, {})

    def html_for(self, event: Event, viewer: Viewer) -> str:
        """Return one viewer's whole page, for a first load or a poll, or "" if they have none."""
        return str(self._pages(event, [viewer]).get(viewer, ""))

    def _pages(self, event: Event, viewers: Collection[Viewer]) -> dict[Viewer, Page]:
        pages: dict[Viewer, Page] = {}
        # No public page or private link is for a child to whom the club is a stranger.
        children = [viewer.player_id for viewer in viewers if viewer.is_child]
        members = Member.objects.filter(club=event.club_id, player__in=children)
        admitted = set(members.values_list("player", flat=True))
        viewers = [one for one in viewers if not one.is_child or one.player_id in admitted]
        for language in {viewer.language for viewer in viewers}:
            with translation.override(language):
                pages |= self.draw(event, [one for one in viewers if one.language == language])
        return pages
