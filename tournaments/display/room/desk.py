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
from tournaments.display.names import Audience, Name
from tournaments.display.overview import Board, Card, table_title
from tournaments.events.locking import DESK_FEED, ROOM_FEED
from tournaments.events.programme import wishes_of
from tournaments.formats.tables import Past
from tournaments.models import Entrant, Event, EventTable, Outcome, Presence, Report, Role

TABLES_OFFERED = 8  # to a late-comer


class Sent(NamedTuple):
    by: Name
    sheet: Sheet
    value: str  # for the button that confirms it


def _sent(board: Board, table: EventTable, reports: list[Report]) -> list[Sent]:
    names = [str(board.names[one.entrant_id]) for one in table.assignments.all() if not one.absent]
    rules = engine.read_rules(board.event.options, len(names))
    return [
        Sent(
            board.names[one.entrant_id],
            Sheet(rules, names, **one.sheet),
            f"{table.pk}-{one.pk}-{one.mark}",
        )
        for one in reports
        if one.sent
    ]


def _differ(sent: list[Sent]) -> bool:
    return not all(one.sheet.agrees_with(other.sheet) for one in sent for other in sent)


def _each(template: str, context: Mapping[str, Any], viewer: Viewer, **own: Any) -> str:
    with translation.override(viewer.language):
        return render_to_string(template, {**context, **own})


def render_desk(event: Event, viewers: Collection[Viewer]) -> Mapping[Viewer, str]:
    board, reports = Board(event, Audience.STAFF), defaultdict(list)
    for report in Report.objects.filter(table__event=event):
        reports[report.table_id].append(report)
    current, out = board.current, []
    for card in current:
        if card.table and not card.table.outcome:
            sent = _sent(board, card.table, reports.get(card.table.pk, []))
            out.append(
                {
                    "card": card,
                    "sent": sent,
                    "differ": _differ(sent),
                    "begun": card.table.pk in reports,
                }
            )
    drafts = list(board.tables(published=False))
    draw = [[assignment.entrant_id for assignment in table.assignments.all()] for table in drafts]
    past = Past.of(board.programme.rounds)
    context = {
        "event": event,
        "url": event.get_absolute_url(),
        "round": drafts[0].round if drafts else event.round_number,
        "drafts": [board.card(table_title(table), table) for table in drafts],
        "repeats": past.plus([draw]).repeats - past.repeats if draw and not event.seeds else 0,
        "unmet": wishes_of(event).unmet(draw) if draw and not event.seeds else 0,
        "out": out,
        "done": [card for card in current if card.table and card.table.outcome and not drafts],
        "late": [] if drafts or event.seeds else _late_comers(board, current, reports.keys()),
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
    board: Board, current: list[Card], begun: Collection[int]
) -> list[tuple[Name, list[Card]]]:
    seated = {line.name.entrant.pk for card in current for line in card.lines if line.name}
    free = [
        c
        for c in current
        if c.table and c.table.outcome in ("", Outcome.BYE) and c.table.pk not in begun
    ]
    offered = sorted(free, key=lambda card: len(card.lines))[:TABLES_OFFERED]
    waiting = (name for pk, name in board.names.items() if pk not in seated)
    return [(name, offered) for name in waiting if current and name.entrant.presence == Presence.IN]


def by_name(cards: list[Card]) -> list[tuple[Name, Card]]:
    """Who sits where, in the order of the alphabet."""
    seated = ((line.name, card) for card in cards for line in card.lines if line.name)
    return sorted(seated, key=lambda pair: pair[0].name.casefold())


def render_room(event: Event, viewers: Collection[Viewer]) -> Mapping[Viewer, str]:
    board = Board(event, Audience.ROOM)
    current = board.current
    context = {
        "event": event,
        "board": board,
        "round": current[0].table.round if current and current[0].table else None,
        "seated": by_name(current),
        "playing": any(card.table and not card.table.outcome for card in current),
        "ranking": [
            (place, name, board.line_of.get(name.entrant.pk)) for place, name in board.ranking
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
    board = Board(event, Audience.ROOM)
    table = board.tables().filter(assignments__entrant=entrant).last()
    own = table and next(one for one in table.assignments.all() if one.entrant_id == entrant.pk)
    scoring = table and own and not (table.outcome or own.absent or event.ended_at)
    reports = list(table.reports.all()) if table and scoring else []
    sent = _sent(board, table, reports) if table and reports else []
    return {
        "event": event,
        "entrant": entrant,
        "name": board.names[entrant.pk],
        "table": table,
        "card": table and board.card(table_title(table), table),
        "leader": table and board.names[table.assignments.all()[0].entrant_id],
        "scoring": scoring,
        "begun": any(one.entrant_id == entrant.pk for one in reports),
        "own": next((one for one in sent if one.by.entrant == entrant), None),
        "others": [one for one in sent if one.by.entrant != entrant],
        "differ": _differ(sent),
        "line": board.line_of.get(entrant.pk) if board.has_results else None,
        "entrants": len(board.ranking),
    }


desk_feed = EventFeed(DESK_FEED, render_desk)
room_feed = EventFeed(ROOM_FEED, render_room)
