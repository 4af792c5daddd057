"""The form for a tournament that may repeat."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.clubs.series_dates import Leftovers
from tournaments.formats import repeats
from tournaments.forms.event import EventForm
from tournaments.models import Club, Event, Repeat, Series


class RepeatingEventForm(EventForm):
    """A new event's settings, and whether it repeats. If so, its start is the first date."""

    repeat = forms.ChoiceField(
        label=_("Repeats"), choices=[("", _("Just once")), *Repeat.choices], required=False
    )
    until = forms.DateField(
        label=_("Last date (optional)"),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )

    def __init__(self, data: Any, club: Club, instance: Event | None = None) -> None:
        super().__init__(data, club, instance)
        self.club = club
        if instance is None:
            self.initial["season"] = club.seasons.filter(is_over=False).first()

    def clean(self) -> None:
        super().clean()
        values = self.cleaned_data
        if not values.get("repeat"):
            self.errors.pop("until", None)  # which the page hides
        elif "starts_at" not in values:
            return
        elif values["starts_at"] is None:
            self.add_error("starts_at", _("To repeat, it needs a date and a time."))
        else:
            first = timezone.localdate(values["starts_at"], self.club.zone)
            if next(repeats.dates(values["repeat"], first, first)) != first:
                message = _("%(date)s is not the last %(weekday)s of its month.")
                words = {
                    "date": date_format(first, gettext("j M")),
                    "weekday": date_format(first, "l"),
                }
                self.add_error("repeat", message % words)
            elif values.get("until") and values["until"] < first:
                self.add_error("until", _("The last date is before the first."))

    @property
    def series_fields(self) -> dict[str, Any]:
        """The fields of the `Series` that a valid form describes."""
        settings = self.settings
        start = timezone.localtime(settings.pop("starts_at"), self.club.zone)
        repeat = self.cleaned_data["repeat"]
        if repeat == Repeat.MONTHLY and start.day > 28:  # most months have no fifth weekday
            repeat = Repeat.MONTHLY_LAST
        return {
            "season": settings.pop("season"),
            "settings": settings,
            "repeat": repeat,
            "first": start.date(),
            "time": start.time(),
            "until": self.cleaned_data["until"],
        }


class SeriesForm(RepeatingEventForm):
    """A series' settings. Its start is the next date, so make and use it in the club's zone."""

    is_for_series = True

    seen = forms.CharField(max_length=16, required=False)  # the series' fingerprint
    leftovers = forms.TypedChoiceField(
        choices=[(one.value, one.value) for one in (Leftovers.KEEP, Leftovers.CANCEL)],
        coerce=Leftovers,
        empty_value=Leftovers.ASK,
        required=False,
    )

    def __init__(self, data: Any, series: Series) -> None:
        day = series.next_date
        like = Event(**series.settings_on(day or series.first))
        super().__init__(data, series.club, like)
        self.fields["starts_at"].label = _("Next date")
        self.fields["starts_at"].help_text = _("In the club's time zone, %(zone)s.") % {
            "zone": series.club.zone.key.replace("_", " ")
        }
        self.fields["repeat"] = forms.ChoiceField(label=_("Repeats"), choices=Repeat)
        self.initial.update(
            starts_at=day and datetime.combine(day, series.time),
            repeat=series.repeat,
            until=day and series.until,
        )
