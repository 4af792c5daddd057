"""News for an event's entrants: a place in it, its start, a table in a room, and how it ended."""

from datetime import timedelta

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext as _

from accounts.models import Category, Notification, Player
from accounts.notifications import Message, News, NewsKind, Reading, tell
from tournaments.models import Assignment, Entrant, Event, Outcome, Presence, Stage

SOON = timedelta(hours=1)


class EntrantNews(NewsKind[Entrant]):
    """News of somebody's entry. It holds while they are a member, and `among` these."""

    category = Category.EVENTS
    among: Q

    def subjects(self) -> QuerySet[Entrant]:
        members = Entrant.objects.with_names().filter(Q(is_member=True), self.among)
        return members.select_related("event__club")

    def page(self, subject: Entrant) -> str:
        return subject.event.get_absolute_url()

    def holds(self, subject: Entrant, notification: Notification) -> bool:
        return subject.player_id == notification.about_id

    def guardians_url(self, subject: Entrant, guardian: Player) -> str:
        club = subject.event.club
        if club.is_seen_by(club.role_of(guardian)):
            return self.page(subject)
        return super().guardians_url(subject, guardian)

    def tell_each(self, entrants: QuerySet[Entrant], occasion: int = 0) -> None:
        """Tell those of these entrants who have an account, and for whom it is true and new."""
        told = Notification.objects.filter(
            kind=self.name, subject=OuterRef("pk"), occasion=occasion
        )
        found = entrants.filter(self.among, ~Exists(told)).select_related("player", "event")
        tell(News(self, one.player, one, occasion) for one in found if one.player)


class StartsSoon(EntrantNews):
    """The occasion is the time of the start, so an event that is moved is told of again."""

    name, is_urgent = "event-soon", True
    among = Q(presence=Presence.IN, event__stage=Stage.OPEN)

    def occasion(self, event: Event) -> int:
        return int(event.starts_at.timestamp()) if event.starts_at else 0

    def holds(self, subject: Entrant, notification: Notification) -> bool:
        is_to_come = timezone.now().timestamp() < notification.occasion
        is_same = self.occasion(subject.event) == notification.occasion
        return is_to_come and is_same and super().holds(subject, notification)

    def message(self, subject: Entrant, reading: Reading) -> Message:
        event = subject.event
        words = {"event": event.name, "time": time_format(timezone.localtime(event.starts_at))}
        must_check_in = event.check_in and not subject.checked_in
        note = _("Check in now, or you lose your place.") if must_check_in else event.club.name
        return Message(_("%(event)s starts at %(time)s") % words, note, icon="clock")


class MovedUp(EntrantNews):
    name, is_urgent = "moved-up", True
    among = Q(presence=Presence.IN, event__stage=Stage.OPEN)

    def message(self, subject: Entrant, reading: Reading) -> Message:
        title = _("You have a place in %(event)s") % {"event": subject.event.name}
        return Message(title, _("You have moved up from the waiting list."), icon="calendar")


class Qualified(EntrantNews):
    name, is_urgent = "qualified", True
    among = Q(presence=Presence.IN, event__stage=Stage.OPEN)

    def message(self, subject: Entrant, reading: Reading) -> Message:
        title = _("You have qualified for %(event)s!") % {"event": subject.event.name}
        return Message(title, subject.event.club.name, icon="cup")


class Reserve(EntrantNews):
    """Somebody is next in line for a final, perhaps having had a place in it."""

    name = "reserve"
    among = Q(presence=Presence.LISTED, event__stage=Stage.OPEN)

    def message(self, subject: Entrant, reading: Reading) -> Message:
        title = _("You are on the waiting list for %(event)s") % {"event": subject.event.name}
        return Message(title, _("Its places go by the season's table."), icon="calendar")


class Cancelled(EntrantNews):
    name, is_urgent = "event-cancelled", True
    among = Q(presence__in=[Presence.IN, Presence.RESTING, Presence.LISTED])

    def message(self, subject: Entrant, reading: Reading) -> Message:
        title = _("%(event)s is cancelled") % {"event": subject.event.name}
        return Message(title, subject.event.club.name, icon="calendar")


class FinalPlace(EntrantNews):
    """It says the place as it now stands, after any correction."""

    name, category = "event-result", Category.RESULTS
    among = Q(place__isnull=False)

    def holds(self, subject: Entrant, notification: Notification) -> bool:
        return subject.event.stage == Stage.FINISHED and super().holds(subject, notification)

    def message(self, subject: Entrant, reading: Reading) -> Message:
        title = (
            _("You won %(event)s!") if subject.place == 1 else _("You came %(place)s in %(event)s")
        )
        words = {"event": subject.event.name, "place": ordinal(subject.place)}
        return Message(title % words, subject.event.club.name, icon="cup")


class SeatedInRoom(NewsKind[Assignment]):
    """A round's seating has been published."""

    name, category, is_urgent = "seated-in-room", Category.EVENTS, True

    def subjects(self) -> QuerySet[Assignment]:
        seated = Assignment.objects.filter(
            absent=False, table__outcome=Outcome.PENDING, table__event__ended_at=None
        )
        return seated.select_related("entrant__player", "table__event")

    def page(self, subject: Assignment) -> str:
        return subject.table.event.get_absolute_url()

    def holds(self, subject: Assignment, notification: Notification) -> bool:
        return subject.entrant.player_id == notification.about_id

    def message(self, subject: Assignment, reading: Reading) -> Message:
        title = _("Go to table %(number)d") % {"number": subject.table.number}
        return Message(title, subject.table.event.name, icon="cup")

    def tell_each(self, assignments: QuerySet[Assignment]) -> None:
        seated = self.subjects().filter(pk__in=assignments.values("pk"))
        tell(News(self, one.entrant.player, one) for one in seated if one.entrant.player)


STARTS_SOON, MOVED_UP, CANCELLED = StartsSoon(), MovedUp(), Cancelled()
QUALIFIED, RESERVE = Qualified(), Reserve()
FINAL_PLACE, SEATED_IN_ROOM = FinalPlace(), SeatedInRoom()
