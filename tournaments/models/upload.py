"""An entrant list that is waiting to be imported."""

from django.db import models
from django.utils import timezone

from tournaments.models.club import Club


class Upload(models.Model):
    """An entrant list, kept from its preview until it is imported, or for a day."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="uploads")
    data = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Upload {self.pk}"
