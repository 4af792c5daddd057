"""The table as one viewer sees it: the same HTML for a page, a poll and the stream."""

from collections.abc import Collection, Mapping
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation

from accounts.names import NAME_LENGTH
from games import links, pace
from games.changes import FEED
from games.display.hand import hand_of
from games.display.seats import around, chairs
from games.display.sheet import latest_sheet
from games.display.turns import turns
from games.display.words import house_rules
from games.engine.view import advice_for
from games.live import Viewer
from games.models import BotLevel, Match, Status


def render_table(match: Match, viewer: Viewer) -> str:
    own = match.seat_of(viewer.player_id)
    context: dict[str, Any] = {
        "match": match,
        "url": match.get_absolute_url(),
        "viewer": viewer,
        "own": own,
        "house_rules": house_rules(match.rules),
    }
    if match.status == Status.WAITING:
        context |= _waiting_room(match, viewer)
    else:
        context |= _felt(match, own.number if own else None)
    return render_to_string("games/table/table.html", context)


def _waiting_room(match: Match, viewer: Viewer) -> dict[str, Any]:
    origin = links.for_sharing(viewer.origin)
    return {
        "link": origin + match.get_absolute_url(),
        "only_here": links.only_here(origin),
        "free": match.size - len(match.seated),
        "host": match.seat_of(match.host_id),
        "hosting": viewer.player_id is not None and viewer.player_id == match.host_id,
        "levels": BotLevel.choices,
        "name_length": NAME_LENGTH,
    }


def _felt(match: Match, seat: int | None) -> dict[str, Any]:
    view = match.view_from(seat)
    everyone = chairs(match.seated, view)
    return {
        "view": view,
        "sides": around(everyone, seat, open_hands=view.rules.open_hands and seat is not None),
        "mover": None if view.turn is None else everyone[view.turn],
        "turns": turns(view, everyone),
        "advice": advice_for(match.state, seat),
        "hand": hand_of(view),
        "linger": round(pace.linger(match) * 1000),
        "sheet": latest_sheet(match) if view.turn is None else None,
        "reading": [seat for seat in match.seated if not (seat.ready or seat.bot)],
        "revealed": match.shuffler if match.status == Status.FINISHED else None,
    }


class TableFeed:
    name = FEED

    def versions(self, keys: Collection[str]) -> Mapping[str, int]:
        return dict(Match.objects.filter(code__in=keys).values_list("code", "version"))

    def render(self, key: str, viewers: Collection[Viewer]) -> tuple[int, Mapping[Viewer, str]]:
        match = Match.objects.filter(code=key).first()
        if match is None:
            return 0, {}
        pages = {}
        for viewer in viewers:
            with translation.override(viewer.language):
                pages[viewer] = render_table(match, viewer)
        return match.version, pages


table_feed = TableFeed()
