"""The projector's live page: who sits where, the clock and the standings."""

from collections.abc import Mapping, Sequence

from django.urls import reverse
from django.utils.translation import gettext as _

from games.display import sharing
from games.live import Page, Region, Viewer
from tournaments.display.alphabet import alphabetical
from tournaments.display.feed import EventFeed
from tournaments.display.names import Audience
from tournaments.display.overview import Overview, by_name
from tournaments.display.regions import event_page, of_values, rendered, round_clock
from tournaments.display.shared import once_a_version, overview_of
from tournaments.events.modes.base import ROOM_FEED
from tournaments.models import Event, Stage

FOLDER = "tournaments/events/room/projector/"
BUSY, PACKED = 36, 96  # entrants, beyond which the names are smaller


def projector_pages(event: Event, viewers: Sequence[Viewer]) -> Mapping[Viewer, Page]:
    """Return the projector's page for each viewer. Only the origin in its QR code differs."""
    overview = overview_of(event, Audience.ROOM)
    heading = Region(
        "room-heading",
        f"{FOLDER}heading.html",
        name=event.name,
        phase=_phase(overview),
        clock=round_clock(event) if overview.playing else "",
    )
    entered = len(overview.entered)
    style = "room packed" if entered > PACKED else "room busy" if entered > BUSY else "room"
    path, pages = reverse("event-room", args=[event.code, event.room_key]), {}
    for origin in {viewer.origin for viewer in viewers}:
        link = sharing.shareable_origin(origin) + path
        regions = [heading, *_lists(event), of_values("to-phone", f"{FOLDER}link.html", link=link)]
        pages[origin] = event_page("room", event, regions, {"class": style})
    return {viewer: pages[viewer.origin] for viewer in viewers}


def _phase(overview: Overview) -> str:
    event = overview.event
    if event.ended_at or event.stage == Stage.PAUSED:
        return event.get_stage_display()
    if overview.playing:
        return _("Round %(number)s") % {"number": overview.playing[0].round}
    return _("The next tables are coming") if event.started_at else _("Welcome!")


@once_a_version
def _lists(event: Event) -> list[Region]:
    overview, regions = overview_of(event, Audience.ROOM), []
    if overview.podium:
        regions.append(rendered("stage", f"{FOLDER}stage.html", overview=overview))
    elif overview.playing:
        regions.append(rendered("seats", f"{FOLDER}seats.html", seated=by_name(overview.current)))
    elif not event.started_at:
        here = alphabetical(name for name in overview.entered if name.entrant.checked_in)
        regions.append(rendered("seats", f"{FOLDER}here.html", here=here))
    if ranking := overview.ranking_with_scores:
        regions.append(rendered("ranking", f"{FOLDER}ranking.html", ranking=ranking))
    return regions


projector_feed = EventFeed(ROOM_FEED, projector_pages)
