"""The coach's stored reviews: of a match, of each round and of each seat."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.coach.findings import Findings, Mistake
from games.models.match import Match
from games.models.round import Round
from games.models.seat import Seat


class Review(models.Model):
    """A request for the coach to review a match, and how far the work has got."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="review")
    asked_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # A numbered slot, held while a worker is at it. There are few, so that reviews never take
    # every worker.
    desk = models.PositiveSmallIntegerField(null=True, unique=True)
    worked_at = models.DateTimeField(default=timezone.now)
    percent = models.PositiveSmallIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True)

    MOST_FAILURES = 3

    class Meta:
        indexes = [
            models.Index(fields=["worked_at"], condition=Q(finished_at=None), name="review_open")
        ]

    def __str__(self) -> str:
        return f"Review of match {self.pk}"

    @property
    def has_failed(self) -> bool:
        """Whether it has failed so often that workers no longer try it."""
        return self.failures >= self.MOST_FAILURES


class RoundReview(models.Model):
    """The coach's `Findings` about one round."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="review")
    chances = models.JSONField()
    play = models.JSONField()
    variance = models.JSONField()
    mistakes = models.JSONField()

    def __str__(self) -> str:
        return f"Review of round {self.pk}"

    @property
    def findings(self) -> Findings:
        mistakes = [Mistake(**one) for one in self.mistakes]
        return Findings(self.chances, self.play, self.variance, mistakes)


class SeatReview(models.Model):
    """What one player's mistakes came to in a match, for their profile."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="review")
    rounds = models.PositiveIntegerField()  # in which the player moved
    mistakes = models.PositiveIntegerField()
    cost = models.FloatField()  # in rounds

    def __str__(self) -> str:
        return f"Review of seat {self.pk}"
