"""A table's step that raised an error, and when to try it again."""

from django.db import models

from games.models.match import Match


class FailedStep(models.Model):
    """The latest failure at a table. It counts only while the match is still at `version`."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    version = models.PositiveIntegerField()
    failures = models.PositiveIntegerField()  # in a row
    retry_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.match_id} at version {self.version}"
