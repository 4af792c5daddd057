"""Events as iCalendar text. It names no player, and leaves out descriptions, which might."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, timedelta
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player, guarded_by
from tournaments.events.modes import mode_of
from tournaments.models import Answer, Club, Entrant, Event, Member, Presence, Reply, Role, Stage
from tournaments.models.entrant import TAKING_PART

if TYPE_CHECKING:
    import icalendar

KEPT_FOR = timedelta(days=90)
MOST_DATES = 1000
REFRESH = timedelta(hours=1)  # which a calendar takes as a hint


class Date(NamedTuple):
    event: Event
    venue: str
    is_sure: bool = True


def of_event(event: Event, origin: str, *, member: bool) -> str:
    """Return a calendar that holds one event, which must have a start."""
    return _text([Date(event, event.venue_for(member=member))], origin)


def of_club(club: Club, origin: str) -> str:
    """Return a club's calendar, as an outsider may see it."""
    events = _dated(club.events.all())
    return _text((Date(one, one.venue_for(member=False)) for one in events), origin, club.name)


def of_player(player: Player, origin: str) -> str:
    """Return the calendar of a player and their children.

    It has each date of their clubs to which one of them is coming or still may, or came.
    """
    theirs = Q(player=player) | guarded_by(player.pk, path="player__")
    household = defaultdict[int, set[int]](set)
    members = Member.objects.filter(theirs, role__gte=Role.MEMBER)
    for club_id, player_id in members.values_list("club", "player"):
        household[club_id].add(player_id)
    events = list(_dated(Event.objects.filter(club__in=household)))
    entries = Entrant.objects.filter(theirs, event__in=events)
    entered = set(entries.filter(presence__in=TAKING_PART).values_list("event", flat=True))
    waiting = set(entries.filter(presence=Presence.LISTED).values_list("event", flat=True))
    answers = Answer.objects.filter(theirs, event__in=events, reply=Reply.NO)
    declined = set(answers.values_list("event", "player"))

    def may_come(event: Event) -> bool:
        is_asked = not (event.started_at or event.final_of_id)
        return is_asked and any((event.pk, pk) not in declined for pk in household[event.club_id])

    dates = (
        Date(one, one.venue_for(member=player.pk in household[one.club_id]), one.pk in entered)
        for one in events
        if one.pk in entered or one.pk in waiting or may_come(one)
    )
    return _text(dates, origin, "Go Boom")


def _dated(events: QuerySet[Event]) -> QuerySet[Event]:
    recent = events.filter(starts_at__gte=timezone.now() - KEPT_FOR).select_related("club")
    return recent.defer("planned", "seeds", "description").order_by("-starts_at")[:MOST_DATES]


def _text(dates: Iterable[Date], origin: str, name: str = "") -> str:
    """Return a calendar's text. With a name it is a feed, to be asked for again."""
    import icalendar  # slow to import, and seldom needed

    calendar = icalendar.Calendar(version="2.0", prodid="-//Go Boom//Tournaments//EN")
    if name:
        calendar.add("x-wr-calname", _single_spaced(name))
        calendar.add("refresh-interval", REFRESH, {"value": "DURATION"})
        calendar.add("x-published-ttl", icalendar.vDuration(REFRESH))
    for date in dates:
        _describe(entry := icalendar.Event(), date, origin)
        calendar.add_component(entry)
    content: bytes = calendar.to_ical(sorted=False)
    return content.decode()


def _describe(entry: "icalendar.Event", date: Date, origin: str) -> None:
    event = date.event
    assert event.starts_at
    link, start = origin + event.get_absolute_url(), event.starts_at.astimezone(UTC)
    title, status = event.name, "CONFIRMED" if date.is_sure else "TENTATIVE"
    if event.stage == Stage.CANCELLED:  # in the title too, since some calendars ignore the status
        title, status = _("Cancelled: %(event)s") % {"event": title}, "CANCELLED"
    # The same id with a higher number is what makes a calendar change the entry that it has.
    entry.add("uid", f"{event.code}@{urlsplit(origin).hostname}")
    entry.add("sequence", event.version)
    entry.add("dtstamp", timezone.now())
    entry.add("dtstart", start)
    entry.add("dtend", start + mode_of(event).sitting)
    entry.add("summary", _single_spaced(title))
    entry.add("description", f"{_single_spaced(event.club.name)}\n{link}")
    if date.venue:
        entry.add("location", _single_spaced(date.venue))
    entry.add("url", link)
    entry.add("status", status)


def _single_spaced(words: str) -> str:
    return " ".join(words.split())
