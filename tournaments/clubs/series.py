"""Starting, changing and ending a series, and making its dates ahead."""

from copy import copy
from datetime import date, timedelta
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import Refusal
from tournaments.events.locking import locked_event
from tournaments.events.organising import cancel_locked, edit_locked
from tournaments.formats import repeats
from tournaments.models import Club, Event, Role, Series, Stage
from tournaments.models.rights import require
from tournaments.news.dates import SERIES_CHANGED, when
from tournaments.news.members import members_of

MOST_RUNNING = 10  # series of one club
DATES_AHEAD = 8
LAPSES_AFTER = timedelta(days=1)
# Any other setting depends on the rest, as a finale does on the format.
INDEPENDENT = {"name", "description", "venue", "venue_is_public", "starts_at", "season"}


@transaction.atomic
def create(club: Club, actor: Player | None, **fields: Any) -> Series:
    """Start a series, and make its first dates. A form that is sent twice starts one."""
    require(club, actor, Role.ORGANISER)
    club = club.lock()
    running = [one for one in club.series.all() if one.next_date]
    for one in running:
        if all(getattr(one, name) == value for name, value in fields.items()):
            return one
    _check_room_for_one_more(running)
    if not club.time_zone:
        club.time_zone = club.zone.key
        Club.objects.filter(pk=club.pk).update(time_zone=club.time_zone)
    series = club.series.create(**fields)
    _make_dates(series)
    return series


def _check_room_for_one_more(running: list[Series]) -> None:
    if len(running) >= MOST_RUNNING:
        raise Refusal(_("A club can have %(n)d series. End one first.") % {"n": MOST_RUNNING})


@transaction.atomic
def edit(series: Series, actor: Player | None, **fields: Any) -> None:
    """Change a series and its coming dates, but for what was changed on one date alone."""
    require(series.club, actor, Role.ORGANISER)
    club = series.club.lock()
    old = club.series.get(pk=series.pk)
    if not old.next_date:
        _check_room_for_one_more([one for one in club.series.all() if one.next_date])
    new = copy(old)
    for name, value in fields.items():
        setattr(new, name, value)
    _follow(old, new, actor)


def end(series: Series, actor: Player | None) -> None:
    """Cancel all of a series' coming dates, and make no more."""
    require(series.club, actor, Role.ORGANISER)
    if series.next_date:
        edit(series, actor, until=series.club.today - timedelta(days=1))


@transaction.atomic
def set_time_zone(club: Club, actor: Player | None, zone: str) -> None:
    """Change a club's time zone. Its series keep their time on the clock."""
    require(club, actor, Role.OWNER)
    club = club.lock()
    if zone == club.time_zone:
        return
    Club.objects.filter(pk=club.pk).update(time_zone=zone)
    for old in club.series.all():
        _follow(old, Series.objects.get(pk=old.pk), actor)


def _follow(old: Series, new: Series, by: Player | None) -> None:
    """Save a changed series, and move, change, cancel and make its dates to suit."""
    now, before = timezone.now(), _times_and_venues(old)
    made = list(old.events.exclude(series_date=None).order_by("pk"))
    # One that was put off still counts, though the date that it stands for has passed.
    coming = [one for one in made if not one.started_at and one.starts_at and one.starts_at > now]
    dates = {one.pk: one.series_date for one in coming if one.series_date}
    held = {one.series_date for one in made if one.pk not in dates}
    ahead = [day for day in islice(new.coming_dates(), DATES_AHEAD) if day not in held]
    overdue = [day for day in dates.values() if old.start_on(day) <= now and new.next_date]
    moves = repeats.shifted(
        [day for day in dates.values() if day not in overdue], ahead, new.repeat
    )
    moves |= {day: day for day in overdue if day not in moves.values()}
    old.events.filter(pk__in=dates).update(series_date=None)  # as two may change places
    for one in coming:
        with locked_event(one.code) as event:
            day = event.series_date = moves.get(dates[event.pk])
            if event.started_at:
                continue
            if day is None and event.stage == Stage.OPEN:
                cancel_locked(event, by)
            elif day:
                _change(event, old.settings_on(dates[event.pk]), new.settings_on(day), by)
    _make_dates(new)
    if _times_and_venues(new) != before:
        new.last_change += 1
        members = members_of(new.club_id).exclude(player=by)
        SERIES_CHANGED.tell_members(new, members, new.last_change)
    new.save()


def _times_and_venues(series: Series) -> set[tuple[Any, str]]:
    coming = series.events.filter(stage=Stage.OPEN, starts_at__gt=timezone.now())
    return set(coming.values_list("starts_at", "venue"))


def _change(event: Event, was: dict[str, Any], now: dict[str, Any], by: Player | None) -> None:
    """Give a locked event its series' new settings, but for those that it has changed itself."""
    own = {name for name, value in was.items() if getattr(event, name) != value}
    if own - INDEPENDENT:
        own |= now.keys() - INDEPENDENT
    if now["starts_at"] <= timezone.now():
        own.add("starts_at")
    changes = {name: now[name] for name in now.keys() - own if getattr(event, name) != now[name]}
    if not changes:
        return
    try:
        edit_locked(event, by, **changes)
    except Refusal as refusal:
        raise Refusal(f"{when(event)}: {refusal}") from None
    if event.stage != Stage.OPEN:
        event.due_at = None


def _make_dates(series: Series) -> None:
    """Make the events that a series lacks. The caller holds the club's lock."""
    for day in _missing_dates(series):
        event = Event(club=series.club, series=series, series_date=day, **series.settings_on(day))
        event.due_at = event.due_before_start
        event.save()


def _missing_dates(series: Series) -> list[date]:
    ahead = list(islice(series.coming_dates(), DATES_AHEAD))
    made = set(series.events.filter(series_date__in=ahead).values_list("series_date", flat=True))
    return [day for day in ahead if day not in made]


def keep_dates_ahead() -> None:
    """Make the dates that have come into reach, and cancel those that nobody started."""
    for code in _lapsed().values_list("code", flat=True):
        with locked_event(code) as event:
            if _lapsed().contains(event):
                cancel_locked(event, None)
    unended = Series.objects.exclude(until__lt=timezone.localdate() - timedelta(days=1))
    for series in unended.select_related("club"):
        if _missing_dates(series):
            with transaction.atomic():
                _make_dates(series.club.lock().series.get(pk=series.pk))


def _lapsed() -> QuerySet[Event]:
    long_ago = timezone.now() - LAPSES_AFTER
    return Event.objects.filter(stage=Stage.OPEN, starts_at__lt=long_ago).exclude(series=None)
