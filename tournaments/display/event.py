"""An event's page as one viewer sees it: the same HTML for a page, a poll and the stream."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.live import Viewer
from tournaments.display import words
from tournaments.display.bracket import Bracket
from tournaments.display.names import Audience
from tournaments.display.overview import Board
from tournaments.events.locking import EVENT_FEED
from tournaments.models import Assignment, Event, Member, Outcome, Presence, Role, Stage
from tournaments.models.entrant import HOLDING_A_PLACE

MOST_TABLES, MOST_LINES = 32, 64  # on the live page; the rest are a link away


def render_event(event: Event, viewers: Collection[Viewer]) -> Mapping[Viewer, str]:
    """Those who may not see it are left out. What all see alike is worked out once."""
    ids = [viewer.player_id for viewer in viewers if viewer.player_id]
    households = defaultdict[int | None, list[Member]](list)
    members = event.club.members.filter(Q(player__in=ids) | Q(player__parent__in=ids))
    for member in members.select_related("player").order_by("pk"):
        households[member.player_id].insert(0, member)
        if member.player.parent_id:
            households[member.player.parent_id].append(member)
    open_assignments = Assignment.objects.filter(
        table__event=event, table__outcome=Outcome.PENDING, absent=False
    )
    tables = (
        dict(open_assignments.values_list("entrant", "table__match__code"))
        if event.is_under_way
        else {}
    )

    pages, shared = {}, dict[tuple[bool, str], tuple[Board, str]]()
    for viewer in viewers:
        household = households[viewer.player_id]
        role = next(
            (Role(m.role) for m in household if m.player_id == viewer.player_id), Role.OUTSIDER
        )
        if not event.club.is_seen_by(role):
            continue
        with translation.override(viewer.language), timezone.override(viewer.zone):
            if (audience := (role >= Role.MEMBER, viewer.language)) not in shared:
                board = Board(event, Audience.of(role))
                shared[audience] = (
                    board,
                    render_to_string("tournaments/events/overview.html", _shared(board)),
                )
            board, html = shared[audience]
            context = {
                "event": event,
                "url": event.get_absolute_url(),
                "viewer": viewer,
                "role": role,
                "yours": [
                    _entry(board, one, tables) for one in household if one.role >= Role.MEMBER
                ],
                "full": len(board.holding) >= event.cap,
                "board": html,
            }
            pages[viewer] = render_to_string("tournaments/events/live.html", context)
    return pages


def _shared(board: Board) -> dict[str, Any]:
    event, number = board.event, len(board.round_numbers)
    tables = board.round(number) if number and not event.seeds and not event.ended_at else []
    sides = Bracket(board).sides() if event.seeds else []
    cards = [card for side in sides for _title, cards in side.rounds for card in cards]
    playing = [card for card in cards if card.table and not card.table.outcome]
    between = event.stage == Stage.RUNNING and not event.seeds
    return {
        "event": event,
        "url": event.get_absolute_url(),
        "board": board,
        "round": number,
        "sides": sides,
        "playing": playing[:MOST_TABLES] if len(cards) > 3 and not event.ended_at else [],
        "tables": tables[:MOST_TABLES],
        "more_tables": len(tables) > MOST_TABLES,
        "standings": board.standings[:MOST_LINES] if board.has_results else [],
        "more_lines": len(board.standings) > MOST_LINES,
        "stalled": between
        and not event.in_room
        and len(board.programme.present) < 2
        and not any(card.table and not card.table.outcome for card in tables),
        "terms": words.terms(event),
        "table_terms": words.table_terms(event),
    }


def _entry(board: Board, member: Member, tables: Mapping[int, str]) -> dict[str, Any]:
    """Where one of the viewer's household stands."""
    entrant = board.entrant_of.get(member.player_id)
    if entrant is None:
        return {"player": member.player}
    listed = [name.entrant for name in board.listed] if entrant.presence == Presence.LISTED else []
    return {
        "player": member.player,
        "entrant": entrant,
        "active": entrant.presence in HOLDING_A_PLACE and not board.event.ended_at,
        "queue": listed.index(entrant) + 1 if listed else None,
        "table": tables.get(entrant.pk),
        "line": board.line_of.get(entrant.pk),
        "forfeited": entrant.pk in board.forfeited,
        "alive": entrant.pk in board.alive,
    }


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


event_feed = EventFeed(EVENT_FEED, render_event)
