"""The table as one viewer sees it: the same HTML for a page, a poll and the stream."""

import json
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import translation

from games.display.in_play import table_in_play
from games.display.table_json import table_for_program
from games.display.waiting import assigned_waiting_room, waiting_room
from games.kinds import kind_of
from games.live import InList, Viewer
from games.models import Match, Seat, naming
from games.tables.locking import TABLE_FEED


class Heading(NamedTuple):
    """The facts about a table that change at most once a round."""

    code: str
    seal: str
    status: str
    round: int
    keeps_score: bool
    title: str  # if its kind gives it one
    is_shuffled: bool
    public: bool
    rated: bool
    assisted: bool


class Other(NamedTuple):
    """Somebody whom the viewer can mute, block or report."""

    pk: int
    name: str
    profile: str  # the username, if the profile is public
    is_muted: bool


def render_table(match: Match, viewer: Viewer) -> str:
    """Return the HTML of a table, waiting or dealt, for one viewer."""
    held = match.held_by(viewer.player_id)
    kind, others = kind_of(match), _others(match, viewer.player_id, held)
    context: dict[str, Any] = {
        "match": match,
        "kind": kind,
        "code": match.code,
        "version": str(match.version),
        "heading": _heading(match),
        "rules": match.rules,
        "turn_seconds": match.turn_seconds,
        "viewer": viewer,
        "viewer_id": viewer.player_id,
        "held": held,
        "seat_id": held[0].pk if held else None,
        "others": others,
        "may_talk": bool(match.round_number and others and any(not s.left_at for s in held)),
    }
    before_play = assigned_waiting_room if kind.assigns_seats else waiting_room
    context |= (table_in_play if match.round_number else before_play)(match, viewer, held)
    return render_to_string("games/tables/table.html", context)


def _heading(match: Match) -> Heading:
    return Heading(
        code=match.code,
        seal=match.seal,
        status=match.status,
        round=match.round_number,
        keeps_score=bool(match.round_number and match.keeps_score),
        title=str(kind_of(match).title),
        is_shuffled=kind_of(match).is_shuffled,
        public=match.public,
        rated=match.rated,
        assisted=match.assisted,
    )


def _others(match: Match, viewer_id: int | None, held: list[Seat]) -> tuple[Other, ...]:
    muted, others = {seat_id for seat in held for seat_id in seat.muted}, []
    for seat, name in zip(match.seated, naming.seat_names(match, viewer_id), strict=True):
        if seat.holder_id and seat not in held and not naming.is_hidden(seat, viewer_id):
            player = seat.player
            profile = player.username if player and player.has_public_profile else ""
            others.append(Other(seat.pk, name, profile, seat.pk in muted))
    return tuple(others)


def as_json(match: Match, viewer: Viewer) -> str:
    """Return the JSON of a table, for a viewer that is a program."""
    return json.dumps(table_for_program(match, viewer.player_id))


class TableFeed:
    """The live page of a table. Its key is the match's code."""

    name = TABLE_FEED

    def versions(self, keys: Collection[str]) -> Mapping[str, int]:
        return dict(Match.objects.filter(InList("code", keys)).values_list("code", "version"))

    def render(self, key: str, viewers: Collection[Viewer]) -> tuple[int, Mapping[Viewer, str]]:
        match = Match.objects.filter(code=key).first()
        if match is None:
            return 0, {}
        return match.version, self.render_loaded(match, viewers)

    def render_loaded(self, match: Match, viewers: Collection[Viewer]) -> Mapping[Viewer, str]:
        pages = {}
        for language in {viewer.language for viewer in viewers}:
            with translation.override(language):
                for viewer in (viewer for viewer in viewers if viewer.language == language):
                    pages[viewer] = (as_json if viewer.is_program else render_table)(match, viewer)
        return pages


table_feed = TableFeed()
