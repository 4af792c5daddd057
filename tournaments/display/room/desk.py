"""The live pages of an event in a room: the desk, the projector, and an entrant's own."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from games import engine
from games.display import sharing
from games.live import Viewer
from games.pad.sheet import Sheet
from tournaments.display.event import EventFeed
from tournaments.display.names import Audience, EntrantName
from tournaments.display.overview import Overview, TableTile, table_title
from tournaments.events.locking import DESK_FEED, ROOM_FEED
from tournaments.events.programme import wishes_of
from tournaments.formats.tables import PastSeating
from tournaments.models import Entrant, Event, EventTable, Outcome, Presence, Role, ScoreReport

TABLES_OFFERED = 8  # to a late-comer


class SentSheet(NamedTuple):
    by: EntrantName
    sheet: Sheet
    value: str  # for the button that confirms it


def _sent(overview: Overview, table: EventTable, reports: list[ScoreReport]) -> list[SentSheet]:
    names = [
        str(overview.names[one.entrant_id]) for one in table.assignments.all() if not one.absent
    ]
    rules = engine.read_rules(overview.event.options, len(names))
    return [
        SentSheet(
            overview.names[one.entrant_id],
            Sheet(rules, names, **one.sheet),
            f"{table.pk}-{one.pk}-{one.fingerprint}",
        )
        for one in reports
        if one.sent
    ]


def _differ(sent: list[SentSheet]) -> bool:
    return not all(one.sheet.agrees_with(other.sheet) for one in sent for other in sent)


def _each(template: str, context: Mapping[str, Any], viewer: Viewer, **own: Any) -> str:
    with translation.override(viewer.language):
        return render_to_string(template, {**context, **own})


def render_desk(event: Event, viewers: Collection[Viewer]) -> Mapping[Viewer, str]:
    overview, reports = Overview(event, Audience.STAFF), defaultdict(list)
    for report in ScoreReport.objects.filter(table__event=event):
        reports[report.table_id].append(report)
    current, out = overview.current, []
    for tile in current:
        if tile.table and not tile.table.outcome:
            sent = _sent(overview, tile.table, reports.get(tile.table.pk, []))
            out.append(
                {
                    "tile": tile,
                    "sent": sent,
                    "differ": _differ(sent),
                    "begun": tile.table.pk in reports,
                }
            )
    drafts = list(overview.tables(published=False))
    draw = [[assignment.entrant_id for assignment in table.assignments.all()] for table in drafts]
    past = PastSeating.of(overview.programme.rounds)
    context = {
        "event": event,
        "url": event.get_absolute_url(),
        "round": drafts[0].round if drafts else event.round_number,
        "drafts": [overview.tile(table_title(table), table) for table in drafts],
        "repeats": past.plus([draw]).repeats - past.repeats if draw and not event.seeds else 0,
        "unmet": wishes_of(event).unmet(draw) if draw and not event.seeds else 0,
        "out": out,
        "done": [tile for tile in current if tile.table and tile.table.outcome and not drafts],
        "late": [] if drafts or event.seeds else _late_comers(overview, current, reports.keys()),
    }
    staff = event.club.members.filter(role__gte=Role.SCORER).values_list("player", "role")
    roles: dict[int | None, int] = dict(staff)
    return {
        viewer: _each(
            "tournaments/events/room/desk_live.html",
            context,
            viewer,
            role=Role(roles[viewer.player_id]),
        )
        for viewer in viewers
        if viewer.player_id in roles
    }


def _late_comers(
    overview: Overview, current: list[TableTile], begun: Collection[int]
) -> list[tuple[EntrantName, list[TableTile]]]:
    seated = {row.name.entrant.pk for tile in current for row in tile.rows if row.name}
    free = [
        c
        for c in current
        if c.table and c.table.outcome in ("", Outcome.BYE) and c.table.pk not in begun
    ]
    offered = sorted(free, key=lambda tile: len(tile.rows))[:TABLES_OFFERED]
    waiting = (name for pk, name in overview.names.items() if pk not in seated)
    return [(name, offered) for name in waiting if current and name.entrant.presence == Presence.IN]


def by_name(tiles: list[TableTile]) -> list[tuple[EntrantName, TableTile]]:
    """Who sits where, in the order of the alphabet."""
    seated = ((row.name, tile) for tile in tiles for row in tile.rows if row.name)
    return sorted(seated, key=lambda pair: pair[0].name.casefold())


def render_room(event: Event, viewers: Collection[Viewer]) -> Mapping[Viewer, str]:
    overview = Overview(event, Audience.ROOM)
    current = overview.current
    context = {
        "event": event,
        "overview": overview,
        "round": current[0].table.round if current and current[0].table else None,
        "seated": by_name(current),
        "playing": any(tile.table and not tile.table.outcome for tile in current),
        "ranking": [
            (place, name, overview.standing_of.get(name.entrant.pk))
            for place, name in overview.ranking
        ],
    }
    path = reverse("event-room", args=[event.code, event.room_key])
    return {
        v: _each(
            "tournaments/events/room/room_live.html",
            context,
            v,
            link=sharing.for_sharing(v.origin) + path,
        )
        for v in viewers
    }


def seat_page(entrant: Entrant) -> dict[str, Any]:
    event = entrant.event
    overview = Overview(event, Audience.ROOM)
    table = overview.tables().filter(assignments__entrant=entrant).last()
    own = table and next(one for one in table.assignments.all() if one.entrant_id == entrant.pk)
    scoring = table and own and not (table.outcome or own.absent or event.ended_at)
    reports = list(table.reports.all()) if table and scoring else []
    sent = _sent(overview, table, reports) if table and reports else []
    return {
        "event": event,
        "entrant": entrant,
        "name": overview.names[entrant.pk],
        "table": table,
        "tile": table and overview.tile(table_title(table), table),
        "leader": table and overview.names[table.assignments.all()[0].entrant_id],
        "scoring": scoring,
        "begun": any(one.entrant_id == entrant.pk for one in reports),
        "own": next((one for one in sent if one.by.entrant == entrant), None),
        "others": [one for one in sent if one.by.entrant != entrant],
        "differ": _differ(sent),
        "standing": overview.standing_of.get(entrant.pk) if overview.has_results else None,
        "entrants": len(overview.ranking),
    }


desk_feed = EventFeed(DESK_FEED, render_desk)
room_feed = EventFeed(ROOM_FEED, render_room)
