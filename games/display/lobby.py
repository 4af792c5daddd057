"""The public tables, as one viewer sees them."""

from collections.abc import Collection, Mapping

from django.db.models import Exists, Max, OuterRef
from django.template.loader import render_to_string
from django.utils import translation

from accounts.circles import VISITOR
from accounts.models import Block
from games.live import Page, Region, Viewer
from games.models import Match, Seat, Status, with_seats
from games.tables.damage import is_readable
from games.tables.locking import LOBBY_FEED

MOST_LISTED = 30


class LobbyFeed:
    """The live list of public tables. Its version is the time at which the list last changed."""

    name = LOBBY_FEED

    def versions(self, keys: Collection[str]) -> Mapping[str, int]:
        latest = Match.objects.filter(public=True).aggregate(at=Max("listed_at"))["at"]
        return dict.fromkeys(keys, round(latest.timestamp() * 1000) if latest else 0)

    def render(self, key: str, viewers: Collection[Viewer]) -> tuple[int, Mapping[Viewer, Page]]:
        """Return the version and each viewer's HTML, without tables where they have a block."""
        version = self.versions([key])[key]
        waiting = [match for match in _listed(Status.WAITING) if match.free_seats]
        playing = _listed(Status.PLAYING)
        blocked = Block.objects.blocked_ids_of([v.player_id for v in viewers if v.player_id])
        pages: dict[Viewer, Page] = {}
        for language in {viewer.language for viewer in viewers}:
            with translation.override(language):
                lines = {match: _line(match) for match in [*waiting, *playing]}
                shared: dict[frozenset[int], Page] = {}  # nearly everybody sees the same lobby
                for viewer in (one for one in viewers if one.language == language):
                    avoided = frozenset(blocked[viewer.player_id] if viewer.player_id else ())
                    if avoided not in shared:
                        shared[avoided] = _page(version, lines, avoided)
                    pages[viewer] = shared[avoided]
        return version, pages


def _page(version: int, lines: Mapping[Match, Region], avoided: frozenset[int]) -> Page:
    """Return the lobby without the tables at which somebody `avoided` sits."""
    shown = [one for one in lines if not any(seat.holder_id in avoided for seat in one.seated)]
    waiting = [lines[match] for match in shown if match.status == Status.WAITING]
    playing = [lines[match] for match in shown if match.status == Status.PLAYING]
    return Page(
        {"id": "tables", "data-version": version, "data-linger": 0},
        [
            Region("open-tables", "games/lobby/open.html", lines=waiting),
            Region("tables-to-watch", "games/lobby/playing.html", lines=playing),
        ],
    )


def _line(match: Match) -> Region:
    id = f"{'open' if match.status == Status.WAITING else 'playing'}-{match.code}"
    context = {"match": match, "id": id, "circle": VISITOR}  # no child sees the lobby
    return Region.drawn(id, render_to_string("games/lobby/line.html", context))


def _listed(status: Status) -> list[Match]:
    people = Seat.objects.filter(match=OuterRef("pk")).of_people()
    tables = Match.objects.filter(Exists(people), public=True, status=status, finished_at=None)
    tables = tables.defer("snapshot").prefetch_related(with_seats()).order_by("-pk")
    return list(filter(is_readable, tables[:MOST_LISTED]))


lobby_feed = LobbyFeed()
