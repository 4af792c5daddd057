"""Invitations to a table."""

from django.db import models

from accounts.models import Player
from games.models.match import Match


class Invitation(models.Model):
    """One player's invitation to a waiting table. It lasts until the table starts."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(Player, models.CASCADE, related_name="+")
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="invited_once")]

    def __str__(self) -> str:
        return str(self.player)
