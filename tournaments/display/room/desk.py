"""The live part of the desk in a room: the draft, late-comers, and tables still out."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.template.loader import render_to_string
from django.utils import translation

from games.live import Viewer
from tournaments.display.feed import EventFeed
from tournaments.display.names import Audience, EntrantName
from tournaments.display.overview import Overview, TableTile, table_title
from tournaments.display.room.reports import sent_sheets, sheets_differ
from tournaments.events.modes import mode_of
from tournaments.events.modes.base import DESK_FEED
from tournaments.formats.tables import PastSeating
from tournaments.models import Event, Outcome, Presence, Role, ScoreReport

TABLES_OFFERED = 8  # to a late-comer


def render_desk(event: Event, viewers: Collection[Viewer]) -> Mapping[Viewer, str]:
    """Return the live part of the desk for each viewer who is a scorer or more."""
    overview, reports = Overview(event, Audience.STAFF), defaultdict(list)
    for report in ScoreReport.objects.filter(table__event=event):
        reports[report.table_id].append(report)
    current, out = overview.current, []
    for tile in current:
        if tile.table and not tile.table.outcome:
            sent = sent_sheets(overview, tile.table, reports.get(tile.table.pk, []))
            out.append(
                {
                    "tile": tile,
                    "sent": sent,
                    "differ": sheets_differ(sent),
                    "begun": tile.table.pk in reports,
                }
            )
    drafts = list(overview.tables(published=False))
    draw = [[assignment.entrant_id for assignment in table.assignments.all()] for table in drafts]
    past = PastSeating.of(overview.programme.rounds)
    context = {
        "event": event,
        "round": drafts[0].round if drafts else event.round_number,
        "drafts": [overview.tile(table_title(table), table) for table in drafts],
        "repeats": past.plus([draw]).repeats - past.repeats if draw and not event.seeds else 0,
        "unmet": mode_of(event).wishes().unmet(draw) if draw and not event.seeds else 0,
        "out": out,
        "done": [tile for tile in current if tile.table and tile.table.outcome and not drafts],
        "late": [] if drafts or event.seeds else _late_comers(overview, current, reports.keys()),
    }
    staff = event.club.members.filter(role__gte=Role.SCORER).values_list("player", "role")
    roles: dict[int | None, int] = dict(staff)
    pages = {}
    for viewer in (one for one in viewers if one.player_id in roles):
        own = {"role": Role(roles[viewer.player_id])}
        with translation.override(viewer.language):
            pages[viewer] = render_to_string(
                "tournaments/events/room/desk_live.html", context | own
            )
    return pages


def _late_comers(
    overview: Overview, current: list[TableTile], begun: Collection[int]
) -> list[tuple[EntrantName, list[TableTile]]]:
    """Return each entrant who has no table, with the smallest tables that could take them."""
    seated = {row.name.entrant.pk for tile in current for row in tile.rows if row.name}
    free = [
        c
        for c in current
        if c.table and c.table.outcome in ("", Outcome.BYE) and c.table.pk not in begun
    ]
    offered = sorted(free, key=lambda tile: len(tile.rows))[:TABLES_OFFERED]
    waiting = (name for pk, name in overview.names.items() if pk not in seated)
    return [(name, offered) for name in waiting if current and name.entrant.presence == Presence.IN]


desk_feed = EventFeed(DESK_FEED, render_desk)
