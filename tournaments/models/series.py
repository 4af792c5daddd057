"""An event that repeats."""

import json
from collections.abc import Iterator
from datetime import UTC, date, datetime
from hashlib import sha256
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.formats import repeats
from tournaments.models.club import Club
from tournaments.models.season import Season


class Repeat(models.TextChoices):
    WEEKLY = repeats.WEEKLY, _("Every week")
    FORTNIGHTLY = repeats.FORTNIGHTLY, _("Every two weeks")
    MONTHLY = repeats.MONTHLY, _("Monthly, like the first Tuesday")
    MONTHLY_LAST = repeats.MONTHLY_LAST, _("At each month's end, like the last Tuesday")


OF_THE_MONTH = {
    1: _("The first %(weekday)s of each month, at %(time)s"),
    2: _("The second %(weekday)s of each month, at %(time)s"),
    3: _("The third %(weekday)s of each month, at %(time)s"),
    4: _("The fourth %(weekday)s of each month, at %(time)s"),
    -1: _("The last %(weekday)s of each month, at %(time)s"),
}


class Series(models.Model):
    """A pattern of dates in a club's time zone, and the settings of the event on each.

    Change it only under its club's lock.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="series")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="series")
    settings = models.JSONField()  # by the names of `Event`'s fields, without a start or a season

    repeat = models.CharField(max_length=12, choices=Repeat)
    first = models.DateField()  # which gives the weekday, and the week
    time = models.TimeField()
    until = models.DateField(null=True)
    last_change = models.PositiveIntegerField(default=0)  # counts those that members are told of

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.club.code, self.pk])

    @property
    def name(self) -> str:
        return str(self.settings["name"])

    def start_on(self, day: date) -> datetime:
        """Return when it starts on a date. A time that the clocks skip is taken an hour later."""
        return datetime.combine(day, self.time, self.club.zone)

    def coming_dates(self) -> Iterator[date]:
        """Yield the dates of the pattern whose time is still to come."""
        now = timezone.now()
        days = repeats.dates(self.repeat, self.first, self.club.today, self.until)
        return (day for day in days if self.start_on(day) > now)

    @property
    def next_date(self) -> date | None:
        """The pattern's next date, or None once the series has ended."""
        return next(self.coming_dates(), None)

    def settings_on(self, day: date) -> dict[str, Any]:
        """Return all the settings of the event on a date."""
        # Not in the club's zone, or two starts an hour apart could compare as equal.
        start = self.start_on(day).astimezone(UTC)
        return {**self.settings, "starts_at": start, "season": self.season}

    @property
    def is_running(self) -> bool:
        """Whether it has a date to come, if only one that was put off."""
        open_dates = self.events.filter(ended_at=None, starts_at__gt=timezone.now())
        return bool(self.next_date) or open_dates.exists()

    @property
    def fingerprint(self) -> str:
        """A word that changes whenever a form for the series would."""
        fields = [self.settings, self.season_id, self.repeat, self.first, self.time, self.until]
        return sha256(json.dumps(fields, sort_keys=True, default=str).encode()).hexdigest()[:16]

    @property
    def pattern(self) -> str:
        """When it is held, in words."""
        words = {"weekday": date_format(self.first, "l"), "time": self.time.strftime("%H:%M")}
        if self.repeat == Repeat.WEEKLY:
            return gettext("Every %(weekday)s at %(time)s") % words
        if self.repeat == Repeat.FORTNIGHTLY:
            return gettext("Every other %(weekday)s at %(time)s") % words
        return str(OF_THE_MONTH[repeats.week_of_month(self.repeat, self.first)] % words)
