"""Who sits at each of an event's tables."""

from django.db import models
from django.db.models import Q

from games.models import Seat
from tournaments.models.entrant import Entrant
from tournaments.models.table import EventTable


class Assignment(models.Model):
    """An entrant's place at an event's table, and how they did there."""

    table = models.ForeignKey(EventTable, models.CASCADE, related_name="assignments")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="assignments", db_index=False)
    round = models.PositiveSmallIntegerField()  # the table's, for the constraint
    number = models.PositiveSmallIntegerField()  # 0 leads
    seat = models.OneToOneField(Seat, models.SET_NULL, null=True, related_name="+")  # in a room
    absent = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(null=True)
    total = models.IntegerField(null=True)  # the match's own score
    points = models.IntegerField(default=0)  # card points, for the tie-break

    class Meta:
        db_table = "tournaments_chair"
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["entrant", "round"], name="one_chair_a_round"),
            models.CheckConstraint(
                condition=Q(absent=False) | Q(place=None), name="the_absent_have_no_place"
            ),
        ]

    def __str__(self) -> str:
        return str(self.entrant)
