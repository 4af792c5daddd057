"""What each player wants to be sent, and when."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from accounts.models.player import Player


class Category(models.TextChoices):
    """The sorts of news between which a player chooses."""

    TURNS = "turns", _("My turn")
    TIME = "time", _("Time is running out")
    INVITATIONS = "invitations", _("Invitations and friend requests")
    RESULTS = "results", _("Results")
    EVENTS = "events", _("Tournaments")
    CLUBS = "clubs", _("My clubs' dates and announcements")
    REQUESTS = "requests", _("Requests for me to answer")


class MailState(models.TextChoices):
    """How far a player has got with mail to one address."""

    NEVER_ASKED = ""
    LINK_SENT = "link-sent"
    ON = "on"
    STOPPED = "stopped"  # and still confirmed, so that starting again needs no new link


class MailTrouble(models.TextChoices):
    """How the last mail to a player failed."""

    NONE = ""
    DELAYED = "delayed"
    REFUSED = "refused"


class NotificationSettingsManager(models.Manager["NotificationSettings"]):
    def of(self, players: Collection[int]) -> dict[int, "NotificationSettings"]:
        """Return the settings of each of these players, which are the defaults if unsaved."""
        saved = self.in_bulk(players)
        return {pk: saved.get(pk) or self.model(player_id=pk) for pk in players}


class NotificationSettings(models.Model):
    """One player's choices. By default everything is pushed, and nothing is mailed."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    not_pushed = models.JSONField(default=list)  # categories
    mailed = models.JSONField(default=list)
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    # A worker has no request to take these from.
    time_zone = models.CharField(max_length=64, default="UTC")
    language = models.CharField(max_length=16, default="en")
    zone_is_chosen = models.BooleanField(default=False)  # or else it follows the player's browser

    mail_address = models.EmailField(blank=True)  # the one that `mail_state` is about
    mail_state = models.CharField(max_length=9, choices=MailState, blank=True)
    mail_trouble = models.CharField(max_length=7, choices=MailTrouble, blank=True)
    urgent_mail_at = models.DateTimeField(null=True)  # when the last was sent
    digest_at = models.DateTimeField(null=True)

    objects = NotificationSettingsManager()

    class Meta:
        verbose_name_plural = "notification settings"

    def __str__(self) -> str:
        return f"Notification settings {self.pk}"

    def mail_state_for(self, player: Player) -> MailState:
        """Return the state of mail to the address that the player has now."""
        is_same = player.email and player.email == self.mail_address
        return MailState(self.mail_state) if is_same else MailState.NEVER_ASKED

    def quiet_hours_at(self, moment: datetime) -> tuple[datetime, datetime] | None:
        """Return the start and end of the quiet hours that a moment is in, if it is in any."""
        if self.quiet_from is None or self.quiet_until is None:
            return None
        zone = ZoneInfo(self.time_zone)
        today, night = moment.astimezone(zone).date(), self.quiet_until < self.quiet_from
        for day in (today - timedelta(days=1), today):
            start = datetime.combine(day, self.quiet_from, zone)
            end = datetime.combine(day + timedelta(days=night), self.quiet_until, zone)
            if start.timestamp() <= moment.timestamp() < end.timestamp():
                return start, end
        return None


@receiver(post_save, sender=Player)
def forget_old_address(
    instance: Player, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """Forget a confirmed address once the account has another, whoever changed it."""
    if not created and (update_fields is None or "email" in update_fields):
        old = NotificationSettings.objects.filter(~Q(mail_address=instance.email), player=instance)
        old.update(mail_address="", mail_state=MailState.NEVER_ASKED, mail_trouble=MailTrouble.NONE)


class GuardianChoice(models.Model):
    """Whether a guardian gets one child's news. Without a row a parent does, and a teacher not."""

    guardian = models.ForeignKey(Player, models.CASCADE, related_name="+")
    child = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    wants_news = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["child", "guardian"], name="guardian_chooses_once")
        ]

    def __str__(self) -> str:
        return f"Guardian choice {self.pk}"
