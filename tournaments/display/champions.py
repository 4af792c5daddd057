"""A club's roll of champions."""

from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Prefetch

from tournaments.clubs.league import league_of
from tournaments.display.league import named_rows
from tournaments.display.names import Audience, ClubNames, EntrantName
from tournaments.models import Club, Entrant, Event, Season, Stage

SEASONS_A_PAGE = 10
MOST_WINNERS = 10


class Title(NamedTuple):
    """Who won a season, or leads it."""

    season: Season
    holders: list[EntrantName]
    final: Event | None
    is_decided: bool


def champions_page(club: Club, audience: Audience, page_number: str | None) -> dict[str, Any]:
    """Return the context of the roll: each season's champion, and who has won most often."""
    names = ClubNames(club.pk, audience)
    winners = Entrant.objects.with_names().filter(place=1, club_points__gt=0)
    finals = Event.objects.exclude(stage=Stage.CANCELLED).defer("planned", "seeds").order_by("pk")
    finals = finals.prefetch_related(Prefetch("entrants", winners))
    seasons = club.seasons.prefetch_related(Prefetch("finals", finals))
    page = Paginator(seasons, SEASONS_A_PAGE).get_page(page_number)
    most = sorted((row for row in league_of(club, None) if row.won), key=lambda row: -row.won)
    return {
        "page": page,
        "titles": [title for one in page if (title := _title(one, names)).holders],
        "most_wins": named_rows(most[:MOST_WINNERS], names),
    }


def _title(season: Season, names: ClubNames) -> Title:
    """Return the winner of a season's latest final, or without one the leader of its table."""
    finals = list(season.finals.all())
    for final in reversed(finals):
        if final.stage == Stage.FINISHED and (winners := final.entrants.all()):
            return Title(season, [*names.names_of(winners).values()], final, is_decided=True)
    leaders = [row for row in league_of(season.club, season) if row.rank == 1]
    is_decided = season.is_over and all(one.ended_at for one in finals)
    return Title(season, [name for _row, name in named_rows(leaders, names)], None, is_decided)
