"""Byes that an organiser grants ahead."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournaments.models.entrant import Entrant


class Bye(models.Model):
    """A round that an entrant need not play, and what it scores for them."""

    class Worth(models.IntegerChoices):
        HALF = 1, _("Half a point")
        WHOLE = 2, _("A whole point")

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="byes", db_index=False)
    round = models.PositiveSmallIntegerField()
    halves = models.PositiveSmallIntegerField(choices=Worth, default=Worth.HALF)

    class Meta:
        ordering = ["round", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["entrant", "round"], name="one_bye_a_round"),
            models.CheckConstraint(condition=Q(halves__range=(1, 2)), name="bye_has_a_worth"),
        ]

    def __str__(self) -> str:
        return f"Bye in round {self.round}"
