"""Leaderboards, and one player's rating over time."""

from typing import NamedTuple

from django.db.models import Max, Min, Q, QuerySet

from accounts.models import Player, public_profile
from games.models import Rating, RatingChange
from games.ratings.skill import PROVISIONAL_MATCHES

MONTHLY_MATCHES = 5
MONTH = r"^2[0-9]{3}-(0[1-9]|1[0-2])$"
POINTS_A_LINE = 30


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


def rating_curve(player: Player, which: Q) -> list[RatingChange]:
    """Evenly spaced changes for each game, with the first and the last, in order."""
    wanted = Q(pk__in=[])
    spans = player.rating_changes.filter(which).values_list("game")
    for game, first, last in spans.annotate(Min("number"), Max("number")):
        steps = range(POINTS_A_LINE)
        numbers = {first + round((last - first) * step / steps[-1]) for step in steps}
        wanted |= Q(game=game, number__in=numbers)
    return list(player.rating_changes.filter(wanted).order_by("game", "number"))
