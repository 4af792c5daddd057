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
from tournaments.models import Change, Event, Reply, Series, Stage
from tournaments.news.dates import DATE_CHANGED, SERIES_CHANGED, when
from tournaments.news.members import members_of

DATES_AHEAD = 8
LAPSES_AFTER = timedelta(days=7)  # so that there is time to type in a night's paper slips
SKIP_REACH = timedelta(days=2)  # a holiday on a Tuesday says little about the Saturday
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
    now, made = timezone.now(), list(old.events.exclude(series_date=None).order_by("pk"))
    coming = [one for one in made if not one.started_at and _start(one) > now]
    moves = _moves(new, made, [one for one in coming if not one.is_dropped])
    to_drop = [one for one in coming if one.stage == Stage.OPEN and one.pk not in moves]
    if leftovers != Leftovers.END:  # what was kept, or put off, has been decided already
        to_drop = _in_pattern(old, to_drop)
    known = [one for one in to_drop if _is_counted_on(one)]
    if known and leftovers == Leftovers.ASK:
        raise LeavesDatesOver(sorted(known, key=_start))
    if leftovers == Leftovers.KEEP:
        to_drop = [one for one in to_drop if one not in known]

    before = _times_and_venues(old)
    for one in coming:
        with locked_event(one.code) as event:
            if event.started_at or event.series_date is None:
                continue
            was, day = old.settings_on(event.series_date), moves.get(event.pk, event.series_date)
            old.events.filter(series_date=day).exclude(pk=event.pk).update(series_date=None)
            event.series_date = day
            _change(event, was, new.settings_on(day), by)
            if one in to_drop and event.stage == Stage.OPEN:
                _drop(event, by, tell=one in known and leftovers != Leftovers.END)
    make_dates(new, by)
    if _times_and_venues(new) != before:
        new.last_change += 1
        SERIES_CHANGED.tell_members(new, members_of(new.club_id), new.last_change, by=by)
    new.save()


def _is_counted_on(event: Event) -> bool:
    return bool(event.members_invited or event.change) or _may_have_comers(event)


def _may_have_comers(event: Event) -> bool:
    return event.entrants.exists() or event.answers.filter(reply=Reply.MAYBE).exists()


def _in_pattern(series: Series, events: list[Event]) -> list[Event]:
    last = max(map(_day, events), default=date.min)
    pattern = set(takewhile(lambda day: day <= last, series.coming_dates()))
    return [one for one in events if _day(one) in pattern]


def _start(event: Event) -> datetime:
    assert event.starts_at
    return event.starts_at


def _day(event: Event) -> date:
    assert event.series_date
    return event.series_date


def _moves(series: Series, made: list[Event], movable: list[Event]) -> dict[int, date]:
    """Return the date of the pattern that each event is to stand for, by its id, if any is."""
    staying = {one.pk: _day(one) for one in _in_pattern(series, movable)}
    # One that was dropped, and that nobody was coming to, gives its date up.
    taken = {one.series_date for one in made if not one.is_dropped or _may_have_comers(one)}
    free = [day for day in islice(series.coming_dates(), DATES_AHEAD) if day not in taken]
    # By the day on which it really is, so that one that was moved there first is not doubled.
    others = {
        one.pk: timezone.localdate(_start(one), series.club.zone)
        for one in movable
        if one.pk not in staying
    }
    skipped = {one.pk for one in movable if one.stage != Stage.OPEN}
    return staying | {
        pk: day
        for pk, day in repeats.shifted(others, free, series.repeat).items()
        if pk not in skipped or abs(day - others[pk]) <= SKIP_REACH
    }


def _times_and_venues(series: Series) -> set[tuple[Any, str]]:
    coming = series.events.filter(stage=Stage.OPEN, starts_at__gt=timezone.now())
    return set(coming.values_list("starts_at", "venue"))


def _change(event: Event, was: dict[str, Any], now: dict[str, Any], by: Player | None) -> None:
    """Give a locked event its series' new settings, but for those that it has changed itself."""
    own = {name for name, value in was.items() if getattr(event, name) != value}
    if now["starts_at"] <= timezone.now():  # as when tonight is kept, and the series starts earlier
        own.add("starts_at")
    groups = [*GROUPS, now.keys() - set().union(*GROUPS)]
    shared = (name for group in groups if not group & own for name in group & now.keys())
    if changes := {name: now[name] for name in shared if getattr(event, name) != now[name]}:
        try:
            edit_locked(event, by, **changes)
        except Refusal as refusal:
            raise Refusal(f"{when(event)}: {refusal}") from None
    if event.stage != Stage.OPEN:
        event.due_at = None
    elif "starts_at" in changes:
        event.last_change += 1  # so that news of an earlier move no longer holds


def _drop(event: Event, by: Player | None, *, tell: bool) -> None:
    cancel_locked(event, by)
    event.is_dropped = True
    if tell:
        DATE_CHANGED.tell_of(event, Change.CANCELLED, by)
    else:
        event.last_change += 1  # so that earlier news of it no longer holds


def make_dates(series: Series, by: Player | None = None) -> None:
    """Make the events that a series lacks, and open those again that it had dropped."""
    for day, dropped in _missing_dates(series).items():
        if dropped:
            with locked_event(dropped) as event:
                if event.can_be_put_back:
                    put_back_locked(event, by)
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
