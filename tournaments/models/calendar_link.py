"""The private address of a player's calendar."""

import secrets

from django.db import models
from django.urls import reverse

from accounts.models import Player


class CalendarLink(models.Model):
    """Whoever has its address reads the player's calendar. Deleting it revokes that."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="calendar_link")
    key = models.CharField(max_length=64, unique=True, default=secrets.token_hex)

    def __str__(self) -> str:
        return f"Calendar of {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("own-calendar", args=[self.key])
