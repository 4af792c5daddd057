"""The event that a club's page opens with, and the one thing that its viewer can do about it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Player
from tournaments.display.answers import family_replies
from tournaments.display.names import ClubNames, EntrantName
from tournaments.events.modes import mode_of
from tournaments.models import Entrant, Event, Outcome, Presence, Role, Stage
from tournaments.models.entrant import HOLDING_A_PLACE

FACES = 6
LATEST_START = timedelta(hours=8)  # after which a series' next date takes an unstarted one's place


class Step(NamedTuple):
    """A link, or with `posts` a button that sends that id."""

    words: str
    address: str
    posts: int | None = None


class NextEvent(NamedTuple):
    event: Event
    faces: list[EntrantName]
    entry: Entrant | None  # the viewer's
    step: Step
    replies: list[dict[str, Any]]  # of the viewer's family, if it is asked here

    @property
    def is_full(self) -> bool:
        return _is_full(self.event)


def coming_events() -> QuerySet[Event]:
    """Return the events that have not ended: those under way, then the soonest.

    Of a series' dates to come, only the next is among them.
    """
    soonest = [F(name).asc(nulls_last=True) for name in ("started_at", "starts_at")]
    return (
        Event.objects.filter(is_next_of_any_series(), ended_at=None)
        .order_by(*soonest, "pk")
        .defer("planned")
    )


def is_next_of_any_series() -> Q:
    """Return the condition that an event is not a further date of a series, nor a missed one."""
    sooner = Event.objects.filter(
        series=OuterRef("series"),
        stage=Stage.OPEN,
        starts_at__gt=timezone.now(),
        starts_at__lt=OuterRef("starts_at"),
    )
    is_stale = Q(series__isnull=False, starts_at__lt=timezone.now() - LATEST_START)
    return ~Q(Q(Exists(sooner)) | is_stale, stage=Stage.OPEN)


def is_called_off() -> Q:
    """Return the condition that an event's time is to come, but it is cancelled.

    A date that its series dropped before anybody was invited is not worth a word.
    """
    is_known = Q(is_dropped=False) | Q(members_invited=True)
    return Q(is_known, stage=Stage.CANCELLED, started_at=None, starts_at__gt=timezone.now())


def with_entered(events: QuerySet[Event]) -> QuerySet[Event]:
    """Return the events, each with the number who are `entered`."""
    holding = Q(entrants__presence__in=HOLDING_A_PLACE)
    return events.annotate(entered=Count("entrants", filter=holding))


def next_event(
    coming: Sequence[Event], viewer: Player | None, role: Role, names: ClubNames
) -> NextEvent:
    """Return the first of these events, unless the viewer is playing in another.

    One over days gives way to any that is under way at one sitting, or starts this week.
    """
    own = Entrant.objects.filter(event__in=coming, player=viewer).exclude(presence=Presence.MISSED)
    entries = {entry.event_id: entry for entry in own} if role.is_member else {}
    playing = {pk for pk, entry in entries.items() if entry.presence == Presence.IN}
    event = min(
        (one for one in coming if one.is_under_way),
        key=lambda one: (mode_of(one).lasts_days, one.pk not in playing),
        default=coming[0],
    )
    if event.is_under_way and mode_of(event).lasts_days:
        soon = timezone.now() + timedelta(weeks=1)
        starting = (one for one in coming if one.takes_answers and one.due_at)
        event = next((one for one in starting if one.starts_at and one.starts_at < soon), event)
    entered = event.entrants.with_names().filter(presence__in=HOLDING_A_PLACE)
    is_asked = event.takes_answers and mode_of(event).has_venue
    if is_asked and not role.is_member:
        entered = entered.none()
    faces = names.names_of(entered.order_by("bot", "pk")[:FACES]).values()
    entry = entries.get(event.pk)
    step = _step(event, entry, viewer, role) if viewer and role.is_member else None
    words = _("Follow it") if event.is_under_way else _("See the tournament")
    replies = family_replies(event, viewer) if is_asked and viewer and role.is_member else []
    if replies and not (role.is_scorer or (entry and entry.checked_in)):
        step = None
    step = step or Step(words, event.get_absolute_url())
    return NextEvent(event, list(faces), entry, step, replies)


def _is_full(event: Event) -> bool:
    return getattr(event, "entered", 0) >= event.cap


def _step(event: Event, entry: Entrant | None, viewer: Player, role: Role) -> Step | None:
    """Return what is most pressing for a member: to play, then to run the event, then to enter."""
    mode, code = mode_of(event), event.code
    desk = Step(_("Organiser's desk"), reverse("event-desk", args=[code]))
    if mode.scored_by_hand:
        if role.is_scorer:
            return desk
        if entry:
            return Step(_("Table and scores"), entry.get_absolute_url())
    if entry:
        seats = entry.assignments.filter(table__outcome=Outcome.PENDING, absent=False)
        if match := seats.values_list("table__match__code", flat=True).first():
            return Step(_("Go to my table"), reverse("table", args=[match]))
        if event.is_checking_in and not entry.checked_in:
            return Step(_("Check in"), reverse("event-check-in", args=[code]), entry.pk)
        is_theirs_to_start = role.is_organiser and event.stage == Stage.OPEN and not event.due_at
        return desk if is_theirs_to_start else None
    if event.is_under_way and mode.welcomes_late_entries and mode.takes_entries:
        return Step(_("Join in"), reverse("event-enter", args=[code]), viewer.pk)
    if event.is_under_way:
        if role.is_scorer:
            return desk
        # What a late entry costs is said on the event's own page.
        return None
    words = _("Join the waiting list") if _is_full(event) else pgettext("a tournament", "Enter")
    return Step(words, reverse("event-enter", args=[code]), viewer.pk)
