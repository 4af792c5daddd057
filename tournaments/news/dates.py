"""News for a club's members about its dates: the invitation, a reminder, and what has changed."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Notification, Player
from accounts.notifications import Button, Message, Reading
from tournaments.models import (
    Action,
    Change,
    Entrant,
    Event,
    LogEntry,
    Member,
    Presence,
    Reply,
    Series,
    Stage,
)
from tournaments.news.events import STARTS_SOON
from tournaments.news.members import MembersNews, members_of

# To a series' date. For a weekly one that is the day after the last, so one question is open.
INVITED_BEFORE = timedelta(days=6)
# Whoever answers later than this needs no reminding.
REMINDED_BEFORE = timedelta(hours=24), timedelta(hours=22)


def when(event: Event) -> str:
    """Return an event's day and time in the reader's zone."""
    return _day_and_time(event.starts_at)


def _day_and_time(moment: datetime | None) -> str:
    return date_format(timezone.localtime(moment), _("D j M, H:i")) if moment else ""


class DateNews(MembersNews[Event]):
    """News of an event whose time is still to come."""

    is_urgent = True

    def subjects(self) -> QuerySet[Event]:
        coming = Event.objects.filter(started_at=None).exclude(starts_at__lte=timezone.now())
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
        asked = super().subjects().filter(stage=Stage.OPEN).exclude(starts_at=None)
        return asked.prefetch_related(entries, "answers")

    def reply_of(self, event: Event, player_id: int) -> str | None:
        if any(one.player_id == player_id for one in event.entrants.all()):
            return Reply.COMING
        return next((one.reply for one in event.answers.all() if one.player_id == player_id), None)

    def asking(self, title: str, event: Event, reading: Reading, player: Player) -> Message:
        """Return a message with buttons that answer for a player."""
        yes, no = (
            Button(
                str(reply.label),
                reverse("event-answer", args=[event.code, reply.value]),
                {"id": player.pk},
            )
            for reply in (Reply.COMING, Reply.NO)
        )
        note = self.when_and_where(event, reading)
        return Message(title, note, icon="calendar", yes=yes, noes=[no])


class Invited(Question):
    """A parent gets one, which asks about each of the family in turn."""

    name = "event-invitation"

    def subjects(self) -> QuerySet[Event]:
        children = Member.objects.exclude(player__parent=None).select_related("player")
        in_order = Prefetch("club__members", children.order_by("pk"), to_attr="children")
        return super().subjects().prefetch_related(in_order)

    def _next_to_answer(self, event: Event, about: Player) -> Player | None:
        children = (one.player for one in vars(event.club)["children"])
        family = [about, *(one for one in children if about.pk in one.family_guardian_ids)]
        return next((one for one in family if self.reply_of(event, one.pk) is None), None)

    def holds(self, subject: Event, notification: Notification) -> bool:
        is_open = self._next_to_answer(subject, notification.about) is not None
        return is_open and super().holds(subject, notification)

    def message(self, subject: Event, reading: Reading) -> Message:
        player = self._next_to_answer(subject, reading.about) or reading.about
        if player == reading.about:
            title = _("Are you coming to %(event)s?")
        else:
            title = _("Is %(name)s coming to %(event)s?")
        words = {"event": subject.name, "name": player.name}
        return self.asking(title % words, subject, reading, player)

    def tell_all_due(self) -> None:
        """Invite the members to each event that has a date, once. A final is not for everybody.

        If a series' date has been skipped, this is when they hear of that.
        """
        now = timezone.now()
        soon = now + INVITED_BEFORE
        is_near = Q(series=None) | Q(starts_at__lte=soon) | Q(series_date__lt=soon.date())
        is_skipped = Q(stage=Stage.CANCELLED, series__isnull=False, is_dropped=False)
        is_skipped &= Q(series__until=None) | Q(series__until__gte=F("series_date"))
        due = Event.objects.filter(
            is_near,
            Q(stage=Stage.OPEN) | is_skipped,
            starts_at__gt=now,
            members_invited=False,
            final_of=None,
        )
        for event in due:
            with transaction.atomic():
                # Under its lock, so that a change is told either here or where it is made.
                for locked in due.filter(pk=event.pk).select_for_update(of=["self"]):
                    due.filter(pk=event.pk).update(members_invited=True)
                    kind = self if locked.stage == Stage.OPEN else DATE_CHANGED
                    kind.tell_members(locked, members_of(event.club_id), locked.last_change)


class Tomorrow(Question):
    """The occasion is the time of the start, so an event that is moved is told of again."""

    name = "event-tomorrow"

    def holds(self, subject: Event, notification: Notification) -> bool:
        is_same = notification.occasion == STARTS_SOON.occasion(subject)
        may_come = self.reply_of(subject, notification.about_id) in (Reply.COMING, Reply.MAYBE)
        return is_same and may_come and super().holds(subject, notification)

    def message(self, subject: Event, reading: Reading) -> Message:
        words = {"event": subject.name}
        if self.reply_of(subject, reading.about.pk) == Reply.MAYBE:
            title = _("You said maybe to %(event)s. Are you coming?") % words
            return self.asking(title, subject, reading, reading.about)
        note = self.when_and_where(subject, reading)
        return Message(_("Remember %(event)s") % words, note, icon="calendar")

    def tell_all_due(self) -> None:
        """Remind those who are coming, or may be, of each event that is a day away."""
        latest, earliest = (timezone.now() + ahead for ahead in REMINDED_BEFORE)
        for event in Event.objects.filter(stage=Stage.OPEN, starts_at__range=(earliest, latest)):
            coming = event.entrants.filter(presence=Presence.IN).values("player")
            unsure = event.answers.filter(reply=Reply.MAYBE).values("player")
            members = members_of(event.club_id).filter(Q(player__in=coming) | Q(player__in=unsure))
            self.tell_members(event, members, STARTS_SOON.occasion(event))


class DateChanged(DateNews):
    """An event was moved, cancelled or put back. Only the last change holds, as things stand."""

    name, is_the_same_for_all = "date-changed", True

    def subjects(self) -> QuerySet[Event]:
        cancellations = LogEntry.objects.filter(event=OuterRef("pk"), action=Action.CANCELLED)
        return super().subjects().annotate(reason=Subquery(cancellations.values("reason")[:1]))

    def holds(self, subject: Event, notification: Notification) -> bool:
        return notification.occasion == subject.last_change and super().holds(subject, notification)

    def message(self, subject: Event, reading: Reading) -> Message:
        words = {"event": subject.name, "when": when(subject)}
        words["before"] = _day_and_time(subject.moved_from)
        note = self.when_and_where(subject, reading)
        if subject.change == Change.CANCELLED:
            title = _("%(event)s on %(when)s is cancelled")
            note = vars(subject)["reason"] or subject.club.name
        elif subject.change == Change.PUT_BACK:
            title = _("%(event)s on %(when)s is on again")
        elif subject.change == Change.VENUE:
            title = _("%(event)s has a new venue")
        elif subject.starts_at is None:
            title, note = _("%(event)s is put off, with no new date yet"), subject.club.name
        elif subject.moved_from is None:
            title = _("%(event)s now has a date")
        else:
            title = _("%(event)s has moved from %(before)s to %(when)s")
        return Message(title % words, note, icon="calendar")

    def tell_of(self, event: Event, change: Change, by: Player | None) -> None:
        """Count a change of a locked event, and tell those who may have planned for it.

        Once the members are invited that is all of them, since many turn up without answering.
        Only those who are not coming are spared a cancellation: a move may let them come.
        """
        event.last_change, event.change = event.last_change + 1, change
        answers = event.answers.values("player")
        entered = Q(player__in=event.entrants.exclude(player=None).values("player"))
        members = members_of(event.club_id)
        if not event.members_invited:
            members = members.filter(entered | Q(player__in=answers))
        if change == Change.CANCELLED:
            members = members.filter(entered | ~Q(player__in=answers.filter(reply=Reply.NO)))
        self.tell_members(event, members, event.last_change, by=by)


class SeriesChanged(MembersNews[Series]):
    """One piece for all the dates that a change of the series moves or cancels."""

    name, is_urgent, is_the_same_for_all = "series-changed", True, True

    def subjects(self) -> QuerySet[Series]:
        return self.with_members(Series.objects.all())

    def page(self, subject: Series) -> str:
        return subject.get_absolute_url()

    def holds(self, subject: Series, notification: Notification) -> bool:
        return notification.occasion == subject.last_change and super().holds(subject, notification)

    def message(self, subject: Series, reading: Reading) -> Message:
        words = {"event": subject.name}
        if not subject.is_running:
            title = _("%(event)s has no more dates") % words
            return Message(title, subject.club.name, icon="calendar")
        is_member = self.is_member(subject, reading.notification.player_id)
        venue = Event(**subject.settings).venue_for(member=is_member)
        note = f"{subject.pattern} · {venue or subject.club.name}"
        if subject.until:
            note += " · " + _("Until %(date)s") % {"date": date_format(subject.until, _("j F Y"))}
        return Message(_("%(event)s has changed") % words, note, icon="calendar")


INVITED, TOMORROW = Invited(), Tomorrow()
DATE_CHANGED, SERIES_CHANGED = DateChanged(), SeriesChanged()
