"""Which children of a class are here, which are playing, and the table that waits for each."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Match, Seat, Status
from games.models.match import SLOW_SECONDS
from tournaments.clubs import groups
from tournaments.models import ClassTable, Club, Event, Member, Person, Role, Stage

ASKS_EVERY = timedelta(seconds=3)  # a child's open page, while a table may come
IDLY_EVERY = timedelta(seconds=20)  # otherwise. With SEEN_EVERY, it must stay under HERE_FOR
SETTLING_IN = timedelta(minutes=10)  # after signing in, as a lesson begins
SEEN_EVERY = timedelta(seconds=15)  # how often that is stored
HERE_FOR = timedelta(seconds=40)
DESERTED = timedelta(minutes=15)  # three times a turn's clock, so nobody is playing there


def pupils_with_membership(club: Club, group: str = "") -> QuerySet[Person]:
    """Return the class, or its children in a group, with whether each account `is_member`."""
    members = Member.objects.filter(club=club, role__gte=Role.MEMBER, player__is_active=True)
    children = groups.pupils(club).filter(Q(group=group) if group else Q())
    return children.annotate(is_member=Exists(members.filter(player=OuterRef("player"))))


def can_play(person: Person) -> bool:
    """Return whether one of `pupils_with_membership` has an account that the club may seat."""
    return bool(getattr(person, "is_member", False))


def is_here(child: Player) -> bool:
    return child.seen_at is not None and timezone.now() - child.seen_at < HERE_FOR


def deserted_before() -> datetime:
    return timezone.now() - DESERTED


def playing(player_ids: Collection[int]) -> set[int]:
    """Return those for whom somebody waits at a table just now.

    A game against bots alone, or one over days, can be gone back to later.
    """
    others = Seat.objects.filter(match=OuterRef("match")).of_people().exclude(pk=OuterRef("pk"))
    is_wanted = Q(Exists(others), match__status=Status.PLAYING)
    is_wanted |= Q(match__class_table__isnull=False) | ~Q(match__event_url="")
    seats = _lively_seats().filter(is_wanted, player__in=player_ids)
    seats = seats.exclude(match__turn_seconds__gte=SLOW_SECONDS)
    return set(seats.values_list("player", flat=True))


def _lively_seats() -> QuerySet[Seat]:
    return Seat.objects.unfinished().filter(match__changed_at__gt=deserted_before())


def asks_every(player: Player) -> timedelta | None:
    """Return how soon a pupil's page should ask again for a table, or None if it is no pupil's."""
    if not player.is_child:
        return None
    now = timezone.now()
    organisers = Member.objects.filter(
        role__gte=Role.ORGANISER, player__seen_at__gt=now - 2 * Player.seen_every
    )
    live_events = Event.objects.filter(
        stage=Stage.RUNNING, in_room=False, over_days=False, entrants__player=player
    )
    is_busy = Q()
    for signs in (_lively_tables(), organisers, live_events):
        is_busy |= Q(Exists(signs.filter(club=OuterRef("pk"))))
    if not (
        busy := list(_classes_of(player).annotate(busy=is_busy).values_list("busy", flat=True))
    ):
        return None
    has_just_come = player.last_login and now - player.last_login < SETTLING_IN
    return ASKS_EVERY if has_just_come or any(busy) else IDLY_EVERY


def _lively_tables() -> QuerySet[ClassTable]:
    return ClassTable.objects.filter(match__changed_at__gt=deserted_before())


def _classes_of(child: Player) -> QuerySet[Club]:
    return Club.objects.filter(people__player=child, members__player=child)


def note_here(child: Player) -> None:
    """Store that a child's page is open, if that is due.

    Of one who is hidden from friends, it is stored only while the class is at its tables.
    """
    now = timezone.now()
    if child.seen_at and now - child.seen_at < SEEN_EVERY:
        return
    if not child.hide_presence or _lively_tables().filter(club__in=_classes_of(child)).exists():
        Player.objects.filter(pk=child.pk).update(seen_at=now)


def friendly_game_of(child: Player) -> Match | None:
    """Return the friendly game at which a child has a seat, if it is being played."""
    seats = _lively_seats().filter(player=child, match__class_table__isnull=False)
    return Match.objects.filter(pk__in=seats.values("match")).only("code").order_by("pk").last()
