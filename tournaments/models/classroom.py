"""The friendly games of a club's children, which belong to no event."""

from django.db import models

from games.models import Match
from tournaments.models.club import Club


class Classroom(models.Model):
    """What a teacher last chose for the friendly games, to be offered again."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="classroom")
    preset = models.CharField(max_length=16)
    table_size = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Classroom of club {self.pk}"


class ClassTable(models.Model):
    """A friendly game on the teacher's page. Its match outlasts it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="class_tables", db_index=False)
    number = models.PositiveSmallIntegerField()
    match = models.OneToOneField(Match, models.CASCADE, related_name="class_table")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="class_table_numbered_once")
        ]

    def __str__(self) -> str:
        return f"Class table {self.pk}"
