"""What organisers tell their club."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tournaments.models.club import TEXT_LENGTH, Club


class Announcement(models.Model):
    """Plain text for a club's members."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="announcements")
    words = models.TextField(_("Announcement"), max_length=TEXT_LENGTH)
    pinned = models.BooleanField(_("Pin it to the club's page"), default=False)
    posted_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pinned", "-pk"]

    def __str__(self) -> str:
        return f"Announcement {self.pk}"
