"""The public tables, as one viewer sees them."""

from collections.abc import Collection, Mapping

from django.db.models import Exists, Max, OuterRef
from django.template.loader import render_to_string
from django.utils import translation

from accounts.models import Block
from games.live import Viewer
from games.models import Match, Seat, Status, with_seats
from games.tables.locking import LOBBY_FEED

MOST_LISTED = 30


class LobbyFeed:
    """The live list of public tables. Its version is the time at which the list last changed."""

    name = LOBBY_FEED

    def versions(self, keys: Collection[str]) -> Mapping[str, int]:
        latest = Match.objects.filter(public=True).aggregate(at=Max("listed_at"))["at"]
        return dict.fromkeys(keys, round(latest.timestamp() * 1000) if latest else 0)

    def render(self, key: str, viewers: Collection[Viewer]) -> tuple[int, Mapping[Viewer, str]]:
        """Return the version and each viewer's HTML, without tables where they have a block."""
        version = self.versions([key])[key]
        waiting = [match for match in _listed(Status.WAITING) if match.free_seats]
        playing = _listed(Status.PLAYING)
        blocked = Block.objects.blocked_ids_of([v.player_id for v in viewers if v.player_id])
        pages, rendered = {}, {}
        for viewer in viewers:
            avoided = frozenset(blocked[viewer.player_id] if viewer.player_id else ())
            # Nearly everybody sees the same lobby, which is then rendered once.
            if (audience := (viewer.language, avoided)) not in rendered:
                context = {
                    "version": version,
                    "waiting": _without(avoided, waiting),
                    "playing": _without(avoided, playing),
                }
                with translation.override(viewer.language):
                    rendered[audience] = render_to_string("games/lobby/tables.html", context)
            pages[viewer] = rendered[audience]
        return version, pages


def _listed(status: Status) -> list[Match]:
    people = Seat.objects.filter(match=OuterRef("pk")).of_people()
    tables = Match.objects.filter(Exists(people), public=True, status=status, finished_at=None)
    return list(
        tables.defer("snapshot").prefetch_related(with_seats()).order_by("-pk")[:MOST_LISTED]
    )


def _without(avoided: frozenset[int], tables: list[Match]) -> list[Match]:
    return [t for t in tables if not any(seat.holder_id in avoided for seat in t.seated)]


lobby_feed = LobbyFeed()
