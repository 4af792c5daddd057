"""News for a club's members about its dates: the invitation, a reminder, and what has changed."""

from datetime import timedelta

from django.db import transaction
from django.db.models import OuterRef, Prefetch, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Notification, Player
from accounts.notifications import Button, Message, Reading
from tournaments.models import (
    Action,
    Answer,
    Entrant,
    Event,
    LogEntry,
    Presence,
    Reply,
    Series,
    Stage,
)
from tournaments.news.members import MembersNews, members_of

# To a series' date. For a weekly one that is the day after the last, so one question is open.
INVITED_BEFORE = timedelta(days=6)
# Whoever answers later than this needs no reminding.
REMINDED_BEFORE = timedelta(hours=24), timedelta(hours=22)


def when(event: Event) -> str:
    """Return an event's day and time in the reader's zone."""
    assert event.starts_at
    return date_format(timezone.localtime(event.starts_at), _("D j M, H:i"))


class DateNews(MembersNews[Event]):
    """News of an event whose time is still to come."""

    is_urgent = True

    def subjects(self) -> QuerySet[Event]:
        coming = Event.objects.filter(started_at=None, starts_at__gt=timezone.now())
        return self.with_members(coming.defer("planned", "seeds"))

    def page(self, subject: Event) -> str:
        return subject.get_absolute_url()

    def when_and_where(self, event: Event, reading: Reading) -> str:
        """Return the time, with the venue if the reader may know it, and else the club's name."""
        is_member = self.is_member(event, reading.notification.player_id)
        return f"{when(event)} · {event.venue_for(member=is_member) or event.club.name}"


class Question(DateNews):
    """News that can be answered in the inbox."""

    def subjects(self) -> QuerySet[Event]:
        entries = Prefetch("entrants", Entrant.objects.only("event", "player"))
        return super().subjects().filter(stage=Stage.OPEN).prefetch_related(entries, "answers")

    def reply_of(self, event: Event, player_id: int) -> str | None:
        if any(one.player_id == player_id for one in event.entrants.all()):
            return Reply.COMING
        return next((one.reply for one in event.answers.all() if one.player_id == player_id), None)

    def asking(self, title: str, event: Event, reading: Reading, *noes: Reply) -> Message:
        """Return a message with a button for coming, and one for each of these replies."""
        yes, *others = (
            Button(
                str(reply.label),
                reverse("event-answer", args=[event.code, reply.value]),
                {"id": reading.about.pk},
            )
            for reply in (Reply.COMING, *noes)
        )
        note = self.when_and_where(event, reading)
        return Message(title, note, icon="calendar", yes=yes, noes=others)


class Invited(Question):
    name = "event-invitation"

    def holds(self, subject: Event, notification: Notification) -> bool:
        is_unanswered = self.reply_of(subject, notification.about_id) is None
        return is_unanswered and super().holds(subject, notification)

    def message(self, subject: Event, reading: Reading) -> Message:
        title = _("Are you coming to %(event)s?") % {"event": subject.name}
        return self.asking(title, subject, reading, Reply.MAYBE, Reply.NO)

    def tell_all_due(self) -> None:
        """Invite the members to each event that has a date, once. A final is not for everybody."""
        now = timezone.now()
        due = Event.objects.filter(
            Q(series=None) | Q(starts_at__lte=now + INVITED_BEFORE),
            stage=Stage.OPEN,
            starts_at__gt=now,
            members_invited=False,
            final_of=None,
        )
        for event in due:
            with transaction.atomic():
                due.filter(pk=event.pk).update(members_invited=True)
                self.tell_members(event, members_of(event.club_id))


class Tomorrow(Question):
    """The occasion is the time of the start, so an event that is moved is told of again."""

    name = "event-tomorrow"

    def holds(self, subject: Event, notification: Notification) -> bool:
        is_same = notification.occasion == self.occasion(subject)
        may_come = self.reply_of(subject, notification.about_id) in (Reply.COMING, Reply.MAYBE)
        return is_same and may_come and super().holds(subject, notification)

    def occasion(self, event: Event) -> int:
        return int(event.starts_at.timestamp()) if event.starts_at else 0

    def message(self, subject: Event, reading: Reading) -> Message:
        words = {"event": subject.name}
        if self.reply_of(subject, reading.about.pk) == Reply.MAYBE:
            title = _("You said maybe to %(event)s. Are you coming?") % words
            return self.asking(title, subject, reading, Reply.NO)
        note = self.when_and_where(subject, reading)
        return Message(_("Remember %(event)s") % words, note, icon="calendar")

    def tell_all_due(self) -> None:
        """Remind those who are coming, or may be, of each event that is a day away."""
        latest, earliest = (timezone.now() + ahead for ahead in REMINDED_BEFORE)
        for event in Event.objects.filter(stage=Stage.OPEN, starts_at__range=(earliest, latest)):
            coming = event.entrants.filter(presence=Presence.IN).values("player")
            unsure = event.answers.filter(reply=Reply.MAYBE).values("player")
            members = members_of(event.club_id).filter(Q(player__in=coming) | Q(player__in=unsure))
            self.tell_members(event, members, self.occasion(event))


class DateChanged(DateNews):
    """An event was moved, cancelled or put back. Only the last change holds, as things stand."""

    name = "date-changed"

    def subjects(self) -> QuerySet[Event]:
        cancellations = LogEntry.objects.filter(event=OuterRef("pk"), action=Action.CANCELLED)
        return super().subjects().annotate(reason=Subquery(cancellations.values("reason")[:1]))

    def holds(self, subject: Event, notification: Notification) -> bool:
        return notification.occasion == subject.last_change and super().holds(subject, notification)

    def message(self, subject: Event, reading: Reading) -> Message:
        words = {"event": subject.name, "when": when(subject)}
        if subject.stage == Stage.CANCELLED:
            note = vars(subject)["reason"] or subject.club.name
            return Message(_("%(event)s on %(when)s is cancelled") % words, note, icon="calendar")
        title = _("%(event)s has changed") % words
        return Message(title, self.when_and_where(subject, reading), icon="calendar")

    def tell_of(self, event: Event, by: Player | None) -> None:
        """Count a change of a locked event, and tell the members.

        Many turn up without having answered, so only those who are not coming are spared a
        cancellation. Any other change may be what lets them come.
        """
        event.last_change += 1
        members = members_of(event.club_id).exclude(player=by)
        if event.stage == Stage.CANCELLED:
            declined = Answer.objects.filter(event=event, reply=Reply.NO)
            declined = declined.exclude(player__entries__event=event)
            members = members.exclude(player__in=declined.values("player"))
        self.tell_members(event, members, event.last_change)


class SeriesChanged(MembersNews[Series]):
    """One piece for all the dates that a change of the series moves or cancels."""

    name, is_urgent = "series-changed", True

    def subjects(self) -> QuerySet[Series]:
        return self.with_members(Series.objects.all())

    def page(self, subject: Series) -> str:
        return subject.get_absolute_url()

    def holds(self, subject: Series, notification: Notification) -> bool:
        return notification.occasion == subject.last_change and super().holds(subject, notification)

    def message(self, subject: Series, reading: Reading) -> Message:
        words = {"event": subject.name}
        if subject.next_date is None:
            title = _("%(event)s has no more dates") % words
            return Message(title, subject.club.name, icon="calendar")
        is_member = self.is_member(subject, reading.notification.player_id)
        venue = Event(**subject.settings).venue_for(member=is_member)
        note = f"{subject.pattern} · {venue or subject.club.name}"
        return Message(_("%(event)s has changed") % words, note, icon="calendar")


INVITED, TOMORROW = Invited(), Tomorrow()
DATE_CHANGED, SERIES_CHANGED = DateChanged(), SeriesChanged()
