"""Celery tasks that clear away what people have walked away from."""

from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games import seating
from games.changes import changing
from games.models import Ending, Kind, Match, Move, Seat, Status
from games.refusals import OutOfStep
from games.rounds import cut_short

# A waiting page that is open says so every 15 seconds.
QUICK_MATCH_SEAT = timedelta(minutes=1)
PUBLIC_SEAT = timedelta(minutes=5)
EMPTY_TABLE = timedelta(minutes=10)
UNSTARTED_TABLE = timedelta(days=7)
EVERYONE_AWAY = timedelta(days=1)
NO_MOVE = timedelta(days=30)
IDLE_GUEST = timedelta(days=1)

_PEOPLE = Seat.objects.filter(match=OuterRef("pk")).exclude(player=None, keeper=None)


@shared_task
def free_deserted_seats() -> None:
    """So that nobody in the lobby sits down with somebody who has closed the page."""
    now = timezone.now()
    gone = Q(seen_at__lt=now - PUBLIC_SEAT) | Q(
        seen_at__lt=now - QUICK_MATCH_SEAT, match__kind=Kind.QUICK_MATCH
    )
    seats = Seat.objects.filter(gone, match__in=_open(Status.WAITING).filter(public=True))
    for code, pk in seats.exclude(player=None, keeper=None).values_list("match__code", "pk"):
        with suppress(OutOfStep, Match.DoesNotExist), seating.waiting(code) as match:
            for seat in [seat for seat in match.seated if seat.pk == pk]:
                seating.free_seat(match, seat)


@shared_task
def tidy_up() -> None:
    now = timezone.now()
    empty = Q(~Exists(_PEOPLE), changed_at__lt=now - EMPTY_TABLE)
    _delete(_open(Status.WAITING).filter(empty | Q(changed_at__lt=now - UNSTARTED_TABLE)))

    idle = _open(Status.PLAYING).filter(due_at=None)
    only_guests = ~Exists(_PEOPLE.exclude(player__is_guest=True))
    unplayed = ~Exists(Move.objects.filter(round__match=OuterRef("pk"), bot=""))
    _delete(idle.filter(only_guests, unplayed, changed_at__lt=now - IDLE_GUEST))

    away = Q(~Exists(_PEOPLE.filter(bot="")), changed_at__lt=now - EVERYONE_AWAY)
    deserted = idle.filter(away | Q(changed_at__lt=now - NO_MOVE))
    for code, version in deserted.values_list("code", "version"):
        with suppress(OutOfStep), changing(code) as match:
            if match.version != version:
                raise OutOfStep
            cut_short(match, Ending.ABANDONED)

    guests = Player.objects.filter(is_guest=True, date_joined__lt=now - IDLE_GUEST)
    for guest in guests.filter(seats=None, kept_seats=None):
        guest.delete()


def _open(status: Status) -> QuerySet[Match]:
    return Match.objects.filter(status=status, finished_at=None)


def _delete(matches: QuerySet[Match]) -> None:
    # One at a time, since on SQLite a long write stops every table.
    for pk, version in matches.values_list("pk", "version"):
        Match.objects.filter(pk=pk, version=version).delete()
