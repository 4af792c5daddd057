"""The page of a club's leaderboard, or of a season's league table."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator

from tournaments.clubs.league import LeagueRow, league_of
from tournaments.display.names import Audience, ClubNames, EntrantName
from tournaments.models import Club, Entrant, Season, Stage

PER_PAGE = 50
MOST_COLUMNS = 10  # of events, that a laptop has room for


def named_rows(
    rows: Sequence[LeagueRow], club_names: ClubNames
) -> list[tuple[LeagueRow, EntrantName]]:
    """Return each of the rows that a page shows, with its name."""
    ids = [row.entries[0].entrant_id for row in rows]
    entrants = Entrant.objects.with_names().in_bulk(ids)
    # An entry may have been merged away since the figures were read.
    names = club_names.names_of(entrants[pk] for pk in ids if pk in entrants)
    return [(row, names[pk]) for row, pk in zip(rows, ids, strict=True) if pk in names]


def league_page(
    club: Club, season: Season | None, audience: Audience, page_number: str | None
) -> dict[str, Any]:
    """Return the context of a season's page, or without one that of the club's leaderboard.

    A row has, for each event of the season, the points earned there and whether they count.
    """
    page = Paginator(league_of(club, season), PER_PAGE).get_page(page_number)
    finished = season.events.filter(stage=Stage.FINISHED) if season else club.events.none()
    events = list(finished.order_by("ended_at").only("code", "name", "ended_at", "season", "club"))
    rows = []
    for row, name in named_rows(page, ClubNames(club.pk, audience)):
        best = season.best if season else 0
        by_event = {one.event_id: (one.points, at < best) for at, one in enumerate(row.entries)}
        rows.append((row, name, [by_event.get(event.pk, (0, True)) for event in events]))
    return {
        "season": season,
        "seasons": club.seasons.all(),
        "final": season and season.finals.exclude(stage=Stage.CANCELLED).order_by("pk").last(),
        "events": events,
        "has_columns": len(events) <= MOST_COLUMNS,
        "page": page,
        "rows": rows,
    }
