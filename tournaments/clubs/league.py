"""Adding events up: a club's leaderboard, and a season's league table."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q

from tournaments.models import Club, Entrant, Season, Stage
from tournaments.models.entrant import Who


class Played(NamedTuple):
    """What one entry earned."""

    entrant_id: int
    event_id: int
    points: int
    place: int | None


class LeagueRow(NamedTuple):
    """One player's or person's row in a leaderboard."""

    rank: int
    player_id: int | None
    points: int
    won: int
    entries: list[Played]  # the best first


def league(which: Q, best: int | None = None) -> list[LeagueRow]:
    """Return the leaderboard of the entries that `which` selects.

    It goes by the points of each one's `best` events, then by events won. Bots are left out.
    A big club has tens of thousands of entries, so it reads only their figures.
    """
    played = Entrant.objects.filter(which, event__stage=Stage.FINISHED, club_points__gt=0)
    figures = played.exclude(player=None, person=None).order_by("pk")
    columns = ("player", "person", "pk", "event", "club_points", "place")
    by_whom = defaultdict[Who, list[Played]](list)
    for player, person, pk, event, points, place in figures.values_list(*columns):
        by_whom[player, None if player else person].append(Played(pk, event, points, place))
    rows = []
    for (player_id, _person_id), own in by_whom.items():
        own.sort(key=lambda one: -one.points)
        points, won = sum(one.points for one in own[:best]), sum(one.place == 1 for one in own)
        rows.append(LeagueRow(0, player_id, points, won, own))
    return list(_ranked(sorted(rows, key=lambda row: (-row.points, -row.won))))


def _ranked(rows: Iterable[LeagueRow]) -> Iterable[LeagueRow]:
    ranks: dict[tuple[int, int], int] = {}
    for number, row in enumerate(rows, start=1):
        yield row._replace(rank=ranks.setdefault((row.points, row.won), number))


def league_of(club: Club, season: Season | None) -> list[LeagueRow]:
    """Return a season's league table, or without one the club's for all time."""
    return league(Q(event__season=season), season.best) if season else league(Q(event__club=club))
