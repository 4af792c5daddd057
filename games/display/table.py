"""The table as one viewer sees it: the same HTML for a page, a poll and the stream."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation

from games.changes import TABLE_FEED
from games.display.felt import felt
from games.display.program import table_for_program
from games.display.waiting import arranged_room, waiting_room
from games.display.words import clock_rule, house_rules
from games.live import Viewer
from games.models import Match


def render_table(match: Match, viewer: Viewer) -> str:
    held = match.seen_by(viewer.player_id).held_by(viewer.player_id)
    context: dict[str, Any] = {
        "match": match,
        "url": match.get_absolute_url(),
        "viewer": viewer,
        "held": held,
        "others": [seat for seat in match.people if seat not in held and not seat.veiled],
        "house_rules": house_rules(match.rules) + clock_rule(match.turn_seconds),
    }
    before_play = arranged_room if match.is_arranged else waiting_room
    context |= (felt if match.round_number else before_play)(match, viewer, held)
    return render_to_string("games/table/table.html", context)


def as_json(match: Match, viewer: Viewer) -> str:
    return json.dumps(table_for_program(match, viewer.player_id))


class TableFeed:
    name = TABLE_FEED

    def versions(self, keys: Collection[str]) -> Mapping[str, int]:
        return dict(Match.objects.filter(code__in=keys).values_list("code", "version"))

    def render(self, key: str, viewers: Collection[Viewer]) -> tuple[int, Mapping[Viewer, str]]:
        match = Match.objects.filter(code=key).first()
        if match is None:
            return 0, {}
        pages = {}
        for viewer in viewers:
            with translation.override(viewer.language):
                pages[viewer] = (as_json if viewer.is_program else render_table)(match, viewer)
        return match.version, pages


table_feed = TableFeed()
