"""The stored score pad of a game played with real cards."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.models.match import Match, new_code


class Pad(models.Model):
    """A family's score sheet. It becomes a match when it is finished, and again if corrected."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    scorekeeper = models.ForeignKey(
        Player, models.CASCADE, related_name="pads", db_column="keeper_id"
    )
    options = models.JSONField()  # with `game`
    # In seat order: a typed name, a child's id, or null for the scorekeeper.
    players = models.JSONField()
    sheet = models.JSONField(default=dict)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("pad", args=[self.code])
