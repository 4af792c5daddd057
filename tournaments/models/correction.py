"""What a table held before its result was corrected."""

from django.db import models

from tournaments.models.log import LogEntry
from tournaments.models.table import EventTable


class Correction(models.Model):
    """A change to a table's result, with all that it takes to undo it."""

    table = models.ForeignKey(EventTable, models.CASCADE, related_name="corrections")
    entry = models.OneToOneField(LogEntry, models.CASCADE, related_name="correction")
    before = models.JSONField()
    voided = models.JSONField(default=list)  # later tables of the bracket, written like `before`
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.entry)
