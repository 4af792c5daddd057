"""Starting, changing and ending a series."""

from copy import copy
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import Refusal
from tournaments.clubs.series_dates import Leftovers, follow, make_dates
from tournaments.models import Club, Role, Series
from tournaments.models.rights import require

MOST_RUNNING = 10  # series of one club


class ChangedMeanwhile(Refusal):
    """The series is no longer as the form had it."""

    def __init__(self) -> None:
        message = _("This series has been changed since you opened it. Save again to replace that.")
        super().__init__(message)


@transaction.atomic
def create(club: Club, actor: Player | None, **fields: Any) -> Series:
    """Start a series, and make its first dates. A form that is sent twice starts one."""
    require(club, actor, Role.ORGANISER)
    club = club.lock()
    for one in club.series.all():
        if one.next_date and _has(one, fields):
            return one
    _check_room_for_one_more(club)
    if not club.time_zone:
        club.time_zone = club.zone.key
        Club.objects.filter(pk=club.pk).update(time_zone=club.time_zone)
    series = club.series.create(**fields)
    make_dates(series)
    return series


def _has(series: Series, fields: dict[str, Any]) -> bool:
    return all(getattr(series, name) == value for name, value in fields.items())


def _check_room_for_one_more(club: Club) -> None:
    if sum(bool(one.next_date) for one in club.series.all()) >= MOST_RUNNING:
        raise Refusal(_("A club can have %(n)d series. End one first.") % {"n": MOST_RUNNING})


@transaction.atomic
def edit(
    series: Series,
    actor: Player | None,
    *,
    seen: str = "",
    leftovers: Leftovers = Leftovers.KEEP,
    **fields: Any,
) -> None:
    """Change a series and its coming dates, but for what was changed on one date alone.

    `seen` is the fingerprint that the series had when the form was opened.
    """
    require(series.club, actor, Role.ORGANISER)
    club = series.club.lock()
    old = club.series.get(pk=series.pk)
    if seen and seen != old.fingerprint:
        if _has(old, fields):  # a second press
            return
        raise ChangedMeanwhile
    new = copy(old)
    for name, value in fields.items():
        setattr(new, name, value)
    if new.next_date and not old.next_date:
        _check_room_for_one_more(club)
    follow(old, new, actor, leftovers)


def end(series: Series, actor: Player | None) -> None:
    """Cancel all of a series' coming dates, and make no more."""
    yesterday = series.club.today - timedelta(days=1)
    edit(series, actor, leftovers=Leftovers.END, until=yesterday)


@transaction.atomic
def set_time_zone(club: Club, actor: Player | None, zone: str) -> None:
    """Change a club's time zone. Its series keep their time on the clock."""
    require(club, actor, Role.OWNER)
    club = club.lock()
    if zone == club.time_zone:
        return
    Club.objects.filter(pk=club.pk).update(time_zone=zone)
    for old in club.series.all():
        follow(old, Series.objects.get(pk=old.pk), actor, Leftovers.KEEP)
