"""Leaderboards, and one player's rating over time."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, TextField
from django.db.models.functions import Cast

from accounts.models import Player, public_profile
from games.models import Rating, RatingChange
from games.models.aggregates import in_order
from games.models.rating import ALL_TIME, PROVISIONAL_MATCHES

MONTHLY_MATCHES = 5
MONTH = r"^2[0-9]{3}-(0[1-9]|1[0-2])$"
POINTS_A_LINE = 24
CANDIDATES = 4 * POINTS_A_LINE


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

    def ranking(self) -> list[int]:
        """Return the ids of `ranked`, in one pass that serves a page, the count and any rank."""
        return list(map(int, in_order(self.ranked(), Cast("pk", TextField()))))

    def with_ranks(self, ratings: Iterable[Rating], first: int) -> list[tuple[int, Rating]]:
        """Return each rating with its rank, for a run of `ranked` that starts at index `first`.

        Ratings that are shown alike share a rank, and the next rank is skipped: 1, 2, 2, 4.
        """
        found: list[tuple[int, Rating]] = []
        ranks: dict[int, int] = {}
        for position, rating in enumerate(ratings, start=first + 1):
            level = self._level_ahead_of(rating) if first and not found else 0
            found.append((ranks.setdefault(rating.points, position - level), rating))
        return found

    def unranked(self, most: int) -> list[Rating]:
        """Return ratings with too few matches for a rank, the nearest to one first."""
        few = self._ratings().filter(matches__lt=self.matches_needed).order_by("-matches", "pk")
        # By id, so that the index alone finds them.
        found = Rating.objects.filter(pk__in=few.values("pk")[:most]).select_related("player")
        return list(found.order_by("-matches", "pk"))

    def month_before(self) -> str | None:
        """Return the last earlier month in which this game was rated, or else `ALL_TIME`.

        Return None if the game has no ratings at all.
        """
        earlier = Rating.objects.filter(game=self.game, month__lt=self.month).order_by("-month")
        return earlier.values_list("month", flat=True).first()

    def _level_ahead_of(self, rating: Rating) -> int:
        """Return how many ratings are listed before this one, though shown as the same."""
        half = rating.points + 0.5  # which rounds to the even number
        alike = Q(mu__lte=half) if round(half) == rating.points else Q(mu__lt=half)
        ahead = self.ranked().filter(alike, mu__gte=rating.mu)
        return ahead.exclude(mu=rating.mu, pk__gte=rating.pk).count()

    def _ratings(self) -> QuerySet[Rating]:
        # Asked this way round, since far fewer of the rated are hidden than are not.
        hidden = Player.objects.filter(~public_profile(), pk=OuterRef("player"))
        listed = Rating.objects.filter(~Exists(hidden), game=self.game, month=self.month)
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
    shown = RatingChange.objects.filter(period, Q(public=True) if public else Q(), player=player)
    numbers = shown.filter(game=OuterRef("game")).order_by("number").values("number")
    ratings = player.ratings.filter(Q(game=game) if game else Q(), month=ALL_TIME)
    ends = (Subquery(some[:1]) for some in (numbers, numbers.reverse(), numbers[CANDIDATES:]))
    wanted, sampled = Q(pk__in=[]), CANDIDATES if public else POINTS_A_LINE
    for name, first, last, is_long in ratings.values_list("game", *ends):
        # Of a long trail only a sample is read: a larger one if its private matches drop out.
        spread = Q(number__in=_evenly(range(first, last + 1), sampled)) if is_long else Q()
        wanted |= Q(spread, game=name)
    found = shown.filter(wanted).order_by("game", "number").values_list("game", "pk")
    lines = [[pk for _, pk in line] for _, line in groupby(found, key=lambda row: row[0])]
    chosen = [pk for line in lines for pk in _evenly(line, POINTS_A_LINE)]
    rows = RatingChange.objects.filter(pk__in=chosen).order_by("game", "number")
    points = rows.values_list("game", "after", "at", "seat__match__code")
    return list(map(RatingPoint._make, points))


def _evenly(numbers: Sequence[int], most: int) -> list[int]:
    """Return at most so many of these numbers, evenly spaced from the first to the last."""
    return sorted({numbers[round((len(numbers) - 1) * step / (most - 1))] for step in range(most)})
