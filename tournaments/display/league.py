"""Adding events up: a club's leaderboard, and a season's league table."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q

from tournaments.display.names import ClubNames
from tournaments.models import Entrant, Stage


class LeagueRow(NamedTuple):
    """One player's or person's row in a leaderboard."""

    rank: int
    name: str
    player_id: int | None
    points: int
    won: int
    entries: list[tuple[Entrant, bool]]  # in the order played, and whether each counts


def league(which: Q, club_names: ClubNames, best: int | None = None) -> list[LeagueRow]:
    """Return the leaderboard of the entries that `which` selects.

    It goes by the points of each one's `best` events, then by events won. Bots are left out.
    """
    played = Entrant.objects.with_names().filter(
        which, event__stage=Stage.FINISHED, club_points__gt=0
    )
    by_whom = defaultdict[tuple[int | None, int | None], list[Entrant]](list)
    for entrant in played.exclude(player=None, person=None).order_by("pk"):
        by_whom[entrant.player_id, None if entrant.player_id else entrant.person_id].append(entrant)
    names, rows = club_names.names_of(own[0] for own in by_whom.values()), []
    for own in by_whom.values():
        counted = sorted(own, key=lambda one: -one.club_points)[:best]
        points, won = sum(one.club_points for one in counted), sum(one.place == 1 for one in own)
        entries = [(one, one in counted) for one in own]
        rows.append(LeagueRow(0, names[own[0].pk].name, own[0].player_id, points, won, entries))
    return list(_ranked(sorted(rows, key=lambda row: (-row.points, -row.won))))


def _ranked(rows: Iterable[LeagueRow]) -> Iterable[LeagueRow]:
    ranks: dict[tuple[int, int], int] = {}
    for number, row in enumerate(rows, start=1):
        yield row._replace(rank=ranks.setdefault((row.points, row.won), number))
