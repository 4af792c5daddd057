"""An event's page as one viewer sees it: the same HTML for a page, a poll and the stream."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.live import Viewer
from tournaments.display import words
from tournaments.display.bracket import Bracket
from tournaments.display.feed import EventFeed
from tournaments.display.names import Audience
from tournaments.display.overview import Overview
from tournaments.events.modes import mode_of
from tournaments.events.modes.base import EVENT_FEED
from tournaments.models import Assignment, Event, Member, Outcome, Presence, Role
from tournaments.models.entrant import HOLDING_A_PLACE

MOST_TABLES, MOST_STANDINGS = 32, 64  # on the live page; the rest are a link away


def render_event(event: Event, viewers: Collection[Viewer]) -> Mapping[Viewer, str]:
    """Return the live part of an event's page for each viewer who may see it.

    What all see alike is worked out once.
    """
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

    mode = mode_of(event)
    pages, shared = {}, dict[tuple[bool, str], tuple[Overview, str]]()
    for viewer in viewers:
        household = households[viewer.player_id]
        role = next(
            (Role(m.role) for m in household if m.player_id == viewer.player_id), Role.OUTSIDER
        )
        if not event.club.is_seen_by(role):
            continue
        with translation.override(viewer.language), timezone.override(viewer.zone):
            if (audience := (role >= Role.MEMBER, viewer.language)) not in shared:
                overview = Overview(event, Audience.of(role))
                shared[audience] = (
                    overview,
                    render_to_string("tournaments/events/overview.html", _shared(overview)),
                )
            overview, html = shared[audience]
            context = {
                "event": event,
                "mode": mode,
                "viewer": viewer,
                "role": role,
                "yours": [
                    _entry(overview, one, tables) for one in household if one.role >= Role.MEMBER
                ],
                "full": len(overview.entered) >= event.cap,
                "overview": html,
            }
            pages[viewer] = render_to_string(mode.heading_template, context)
    return pages


def _shared(overview: Overview) -> dict[str, Any]:
    """Return the context of the part that is the same for a whole audience."""
    event, number = overview.event, len(overview.round_numbers)
    tables = overview.round(number) if number and not event.seeds and not event.ended_at else []
    sides = Bracket(overview).sides() if event.seeds else []
    tiles = [tile for side in sides for _title, tiles in side.rounds for tile in tiles]
    playing = [tile for tile in tiles if tile.table and not tile.table.outcome]
    return {
        "event": event,
        "overview": overview,
        "round": number,
        "sides": sides,
        "playing": playing[:MOST_TABLES] if len(tiles) > 3 and not event.ended_at else [],
        "tables": tables[:MOST_TABLES],
        "more_tables": len(tables) > MOST_TABLES,
        "standings": overview.standings[:MOST_STANDINGS] if overview.has_results else [],
        "more_standings": len(overview.standings) > MOST_STANDINGS,
        "stalled": mode_of(event).is_stalled(overview.programme),
        "terms": words.terms(event),
        "table_terms": words.table_terms(event),
    }


def _entry(overview: Overview, member: Member, tables: Mapping[int, str]) -> dict[str, Any]:
    """Return where one of the viewer's household stands."""
    entrant = overview.entrant_of.get(member.player_id)
    if entrant is None:
        return {"player": member.player}
    listed = (
        [name.entrant for name in overview.waiting_list]
        if entrant.presence == Presence.LISTED
        else []
    )
    return {
        "player": member.player,
        "entrant": entrant,
        "active": entrant.presence in HOLDING_A_PLACE and not overview.event.ended_at,
        "queue": listed.index(entrant) + 1 if listed else None,
        "table": tables.get(entrant.pk),
        "standing": overview.standing_of.get(entrant.pk),
        "forfeited": entrant.pk in overview.forfeited,
        "alive": entrant.pk in overview.alive,
    }


event_feed = EventFeed(EVENT_FEED, render_event)
