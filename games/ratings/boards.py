"""Leaderboards, and one player's rating over time."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import public_profile
from games.models import Rating, RatingChange
from games.ratings.skill import PROVISIONAL_MATCHES

MONTHLY_MATCHES = 5
MONTH = r"^2[0-9]{3}-(0[1-9]|1[0-2])$"
POINTS_A_LINE = 24


class Board(NamedTuple):
    game: str
    month: str  # empty for all time

    @property
    def matches_needed(self) -> int:
        return MONTHLY_MATCHES if self.month else PROVISIONAL_MATCHES

    def ranked(self) -> QuerySet[Rating]:
        return self._ratings().filter(matches__gte=self.matches_needed).order_by("-mu", "pk")

    def on_their_way(self) -> QuerySet[Rating]:
        """Those with too few matches for a rank, the nearest first."""
        return self._ratings().filter(matches__lt=self.matches_needed).order_by("-matches", "pk")

    def rank_of(self, rating: Rating) -> int | None:
        if rating.matches < self.matches_needed or not rating.player.has_public_profile:
            return None
        above = Q(mu__gt=rating.mu) | Q(mu=rating.mu, pk__lt=rating.pk)
        return self.ranked().filter(above).count() + 1

    def _ratings(self) -> QuerySet[Rating]:
        listed = Rating.objects.filter(public_profile("player__"), game=self.game, month=self.month)
        return listed.select_related("player")


class Point(NamedTuple):
    game: str
    number: int
    rating: int
    at: datetime


def rating_curve(ratings: Iterable[Rating], period: Q) -> list[Point]:
    """Evenly spaced changes of each all-time rating, with the first and the last, in order."""
    steps, curve = range(POINTS_A_LINE), list[Point]()
    for rating in ratings:
        changes = RatingChange.objects.filter(period, player=rating.player_id, game=rating.game)
        numbers = changes.order_by("number").values_list("number", flat=True)
        first, last = (numbers.first(), numbers.last()) if period else (1, rating.matches)
        if first and last:
            wanted = {first + round((last - first) * step / steps[-1]) for step in steps}
            rows = numbers.filter(number__in=wanted).values_list("game", "number", "after", "at")
            curve += map(Point._make, rows)
    return curve
