"""Members' answers to whether they are coming."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tournaments.models.event import Event


class Reply(models.TextChoices):
    COMING = "coming", _("Coming")  # never stored
    MAYBE = "maybe", _("Maybe")
    NO = "no", _("Not coming")


class Answer(models.Model):
    """A member's "maybe" or "not coming".

    To be coming is to be an `Entrant`, so the cap and the waiting list apply. Whoever is one is
    coming, whatever they answered before.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="answers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="answers")
    reply = models.CharField(max_length=6, choices=Reply)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "player"], name="answered_once"),
            models.CheckConstraint(
                condition=~models.Q(reply=Reply.COMING), name="coming_is_an_entry"
            ),
        ]

    def __str__(self) -> str:
        return self.get_reply_display()
