"""Keeping a series' events in step with it. The caller holds the club's lock."""

from datetime import date, datetime, timedelta
from enum import StrEnum
from itertools import islice, takewhile
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import Refusal
from tournaments.events.locking import locked_event
from tournaments.events.organising import cancel_locked, edit_locked, put_back_locked
from tournaments.formats import repeats
from tournaments.models import Change, Event, Series, Stage
from tournaments.news.dates import DATE_CHANGED, SERIES_CHANGED, when
from tournaments.news.members import members_of

DATES_AHEAD = 8
LAPSES_AFTER = timedelta(days=7)  # so that there is time to type in a night's paper slips
# A date that has changed one of a group keeps them all. Every other setting is in one more
# group, since they depend on each other, as a finale does on the format.
GROUPS = [{"name"}, {"description"}, {"venue", "venue_is_public"}, {"starts_at"}, {"season"}]


class Leftovers(StrEnum):
    """What to do with a date that somebody counts on, and for which a new pattern has no place."""

    ASK = "ask"
    KEEP = "keep"
    CANCEL = "cancel"
    END = "end"  # also any that was put off from a day that has passed


class LeavesDatesOver(Refusal):
    """The organiser must say what becomes of these dates."""

    def __init__(self, events: list[Event]) -> None:
        message = _("The new pattern leaves out dates that members know of: %(dates)s.")
        super().__init__(message % {"dates": "; ".join(map(when, events))})


def follow(old: Series, new: Series, by: Player | None, leftovers: Leftovers) -> None:
    """Save a changed series, and move, change, cancel and make its dates to suit."""
    now, made = timezone.now(), list(old.events.order_by("pk"))
    coming = [one for one in made if not one.started_at and _start(one) > now]
    moves = _moves(new, made, [one for one in coming if one.stage == Stage.OPEN])
    to_drop = [one for one in coming if one.stage == Stage.OPEN and one.pk not in moves]
    if leftovers != Leftovers.END:
        to_drop = [one for one in to_drop if old.start_on(_day(one)) > now]
    known = [
        one for one in to_drop if one.members_invited or one.last_change or one.entrants.exists()
    ]
    if known and leftovers == Leftovers.ASK:
        raise LeavesDatesOver(sorted(known, key=_start))
    if leftovers == Leftovers.KEEP:
        to_drop = [one for one in to_drop if one not in known]

    before = _times_and_venues(old)
    for one in coming:
        with locked_event(one.code) as event:
            if event.started_at:
                continue
            was = old.settings_on(_day(event))
            event.series_date = moves.get(event.pk, event.series_date)
            settings = new.settings_on(_day(event))
            if event.pk not in moves and event.stage == Stage.OPEN:
                settings["starts_at"] = was["starts_at"]
            _change(event, was, settings, by)
            if one in to_drop and event.stage == Stage.OPEN:
                _drop(event, by, tell=one in known and leftovers != Leftovers.END)
    make_dates(new)
    if _times_and_venues(new) != before:
        new.last_change += 1
        SERIES_CHANGED.tell_members(new, members_of(new.club_id), new.last_change, by=by)
    new.save()


def _start(event: Event) -> datetime:
    assert event.starts_at
    return event.starts_at


def _day(event: Event) -> date:
    assert event.series_date
    return event.series_date


def _moves(series: Series, made: list[Event], movable: list[Event]) -> dict[int, date]:
    """Return the date of the pattern that each event is to stand for, by its id, if any is."""
    last = max(map(_day, movable), default=date.min)
    pattern = set(takewhile(lambda day: day <= last, series.coming_dates()))
    staying = {one.pk: _day(one) for one in movable if _day(one) in pattern}
    taken = {one.series_date for one in made}
    free = [day for day in islice(series.coming_dates(), DATES_AHEAD) if day not in taken]
    # By the day on which it really is, so that one that was moved there first is not doubled.
    others = {
        one.pk: timezone.localdate(_start(one), series.club.zone)
        for one in movable
        if one.pk not in staying
    }
    return staying | repeats.shifted(others, free, series.repeat)


def _times_and_venues(series: Series) -> set[tuple[Any, str]]:
    coming = series.events.filter(stage=Stage.OPEN, starts_at__gt=timezone.now())
    return set(coming.values_list("starts_at", "venue"))


def _change(event: Event, was: dict[str, Any], now: dict[str, Any], by: Player | None) -> None:
    """Give a locked event its series' new settings, but for those that it has changed itself."""
    own = {name for name, value in was.items() if getattr(event, name) != value}
    groups = [*GROUPS, now.keys() - set().union(*GROUPS)]
    shared = (name for group in groups if not group & own for name in group & now.keys())
    if changes := {name: now[name] for name in shared if getattr(event, name) != now[name]}:
        try:
            edit_locked(event, by, **changes)
        except Refusal as refusal:
            raise Refusal(f"{when(event)}: {refusal}") from None
    if event.stage != Stage.OPEN:
        event.due_at = None


def _drop(event: Event, by: Player | None, *, tell: bool) -> None:
    cancel_locked(event, by)
    event.is_dropped = True
    if tell:
        DATE_CHANGED.tell_of(event, Change.CANCELLED, by)
    else:
        event.last_change += 1  # so that earlier news of it no longer holds


def make_dates(series: Series) -> None:
    """Make the events that a series lacks, and open those again that it had dropped."""
    for day, dropped in _missing_dates(series).items():
        if dropped:
            with locked_event(dropped) as event:
                if event.can_be_put_back:
                    put_back_locked(event, None)
        else:
            new = Event(club=series.club, series=series, series_date=day, **series.settings_on(day))
            new.due_at = new.due_before_start
            new.save()


def _missing_dates(series: Series) -> dict[date, str]:
    """Return the next dates that have no event, each with the code of any that was dropped."""
    ahead = list(islice(series.coming_dates(), DATES_AHEAD))
    made = series.events.filter(series_date__in=ahead).only(
        "series", "series_date", "code", "is_dropped"
    )
    by_day = {one.series_date: one for one in made}
    return {
        day: one.code if one else ""
        for day in ahead
        if (one := by_day.get(day)) is None or one.is_dropped
    }


def keep_dates_ahead() -> None:
    """Make the dates that have come into reach, and cancel those to which nobody came.

    Unlike the rest, it takes its own locks.
    """
    for code in _lapsed().values_list("code", flat=True):
        with locked_event(code) as event:
            if _lapsed().contains(event):
                cancel_locked(event, None)
    unended = Series.objects.exclude(until__lt=timezone.localdate() - timedelta(days=1))
    for series in unended.select_related("club"):
        if _missing_dates(series):
            with transaction.atomic():
                make_dates(series.club.lock().series.get(pk=series.pk))


def _lapsed() -> QuerySet[Event]:
    old = Event.objects.filter(stage=Stage.OPEN, starts_at__lt=timezone.now() - LAPSES_AFTER)
    return old.exclude(series=None).exclude(entrants__checked_in=True)
