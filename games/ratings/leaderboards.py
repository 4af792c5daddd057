"""Leaderboards, and one player's rating over time."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from accounts.models import Player, public_profile
from games.models import Rating, RatingChange
from games.models.aggregates import SpaceSeparated
from games.models.rating import PROVISIONAL_MATCHES

MONTHLY_MATCHES = 5
MONTH = r"^2[0-9]{3}-(0[1-9]|1[0-2])$"
POINTS_A_LINE = 24


class Leaderboard(NamedTuple):
    """The ratings of the public profiles at one game, for one month or for all time."""

    game: str
    month: str  # empty for all time

    @property
    def matches_needed(self) -> int:
        """How many rated matches it takes to be ranked."""
        return MONTHLY_MATCHES if self.month else PROVISIONAL_MATCHES

    def ranked(self) -> QuerySet[Rating]:
        """Return the ratings that have enough matches, the best first."""
        return self._ratings().filter(matches__gte=self.matches_needed).order_by("-mu", "pk")

    def unranked(self) -> QuerySet[Rating]:
        """Return the ratings with too few matches for a rank, the nearest to one first."""
        return self._ratings().filter(matches__lt=self.matches_needed).order_by("-matches", "pk")

    def rank_of(self, rating: Rating) -> int | None:
        """Return a rating's rank, from 1, or None if it is not among the ranked."""
        if rating.matches < self.matches_needed or not rating.player.has_public_profile:
            return None
        above = Q(mu__gt=rating.mu) | Q(mu=rating.mu, pk__lt=rating.pk)
        return self.ranked().filter(above).count() + 1

    def month_before(self) -> str | None:
        """Return the last earlier month in which this game was rated, or else `ALL_TIME`.

        Return None if the game has no ratings at all.
        """
        earlier = Rating.objects.filter(game=self.game, month__lt=self.month).order_by("-month")
        return earlier.values_list("month", flat=True).first()

    def _ratings(self) -> QuerySet[Rating]:
        listed = Rating.objects.filter(public_profile("player__"), game=self.game, month=self.month)
        return listed.select_related("player")


class RatingPoint(NamedTuple):
    """A player's rating after one match."""

    game: str
    rating: int
    at: datetime
    match: str


def rating_curve(player: Player, game: str | None, period: Q, *, public: bool) -> list[RatingPoint]:
    """Return a player's rating over a period: for each game, evenly spaced points in order.

    The first and the last are among them. With `public`, only public tables give points.
    """
    changes = player.rating_changes.filter(period, Q(game=game) if game else Q())
    shown, wanted = changes.filter(public=True) if public else changes, Q(pk__in=[])
    for row in shown.values("game").annotate(numbers=SpaceSeparated(Cast("number", TextField()))):
        numbers, steps = sorted(map(int, row["numbers"].split())), range(POINTS_A_LINE)
        chosen = {numbers[round((len(numbers) - 1) * step / steps[-1])] for step in steps}
        wanted |= Q(player=player, game=row["game"], number__in=chosen)
    rows = RatingChange.objects.filter(wanted).order_by("game", "number")
    points = rows.values_list("game", "after", "at", "seat__match__code")
    return list(map(RatingPoint._make, points))
