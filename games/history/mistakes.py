"""What a player's mistakes cost, over the matches that the coach has reviewed."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean, variance
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Result, SeatReview

LATEST = 100
FEWEST_TO_COMPARE = 5  # matches in each half


class ReviewedMatch(NamedTuple):
    """One player's mistakes in one reviewed match. `total` is their cost, in rounds."""

    match: str
    at: datetime
    rounds: int
    mistakes: int
    total: float

    @property
    def cost(self) -> float:
        """The rounds lost in a hundred."""
        return 100 * self.total / self.rounds


def reviewed(results: QuerySet[Result]) -> list[ReviewedMatch]:
    """Return the latest reviewed matches among these results, from the oldest on."""
    figures = ("rounds", "mistakes", "cost")
    latest = results.filter(reviewed=True).order_by("-finished_at").values("pk")[:LATEST]
    found = SeatReview.objects.filter(pk__in=latest).order_by("seat__match__finished_at")
    rows = found.values_list("seat__match__code", "seat__match__finished_at", *figures)
    return [ReviewedMatch(*row) for row in rows]


def mean_cost(matches: Sequence[ReviewedMatch]) -> float:
    """Return the rounds lost to mistakes in a hundred, over all these matches."""
    return 100 * sum(one.total for one in matches) / sum(one.rounds for one in matches)


def direction(matches: Sequence[ReviewedMatch]) -> int | None:
    """Return whether the later half cost more (1), less (-1) or much the same (0).

    Return None if there are too few matches to tell.
    """
    if (half := len(matches) // 2) < FEWEST_TO_COMPARE:
        return None
    earlier, later = ([one.cost for one in part] for part in (matches[:half], matches[-half:]))
    change = fmean(later) - fmean(earlier)
    error = ((variance(earlier) + variance(later)) / half) ** 0.5
    return 0 if abs(change) <= 2.2 * error else 1 if change > 0 else -1
