"""What an organiser does with an event. Each action is logged."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables import assigned
from games.tables.refusals import Refusal, StaleRequest
from tournaments.events import running
from tournaments.events.entries import fill_from_waiting_list
from tournaments.events.locking import locked_event
from tournaments.events.log import log
from tournaments.events.modes import mode_of
from tournaments.models import Action, Bye, Change, Club, Entrant, Event, Presence, Role, Stage
from tournaments.models.rights import require
from tournaments.news.dates import DATE_CHANGED
from tournaments.news.events import CANCELLED
from tournaments.news.members import members_of

MOST_UNFINISHED = 50  # events of one club, apart from its series' dates


@transaction.atomic
def create(club: Club, actor: Player | None, **settings: Any) -> Event:
    require(club, actor, Role.ORGANISER)
    if club.events.filter(ended_at=None, series=None).count() >= MOST_UNFINISHED:
        raise Refusal(_("A club can have %(n)d unfinished tournaments.") % {"n": MOST_UNFINISHED})
    event = Event(club=club, **settings)
    event.due_at = event.due_before_start
    event.save()
    return event


@contextmanager
def organising(code: str, actor: Player | None, *stages: Stage) -> Iterator[Event]:
    """Lock an event for an organiser's change, if it is at one of these stages."""
    with locked_event(code) as event:
        require(event.club, actor, Role.ORGANISER)
        if event.stage not in stages:
            now = {"stage": str(Stage(event.stage).label).lower()}
            raise StaleRequest(_("That cannot be done while the tournament is %(stage)s.") % now)
        yield event


def edit(code: str, actor: Player | None, **settings: Any) -> Event:
    """Change the settings of an event that has not started. A new time or venue is news."""
    with organising(code, actor, Stage.OPEN) as event:
        start, venue = event.starts_at, event.venue
        edit_locked(event, actor, **settings)
        if event.starts_at != start:
            event.moved_from = start
            DATE_CHANGED.tell_of(event, Change.TIME, actor)
        elif event.starts_at and event.venue != venue:
            DATE_CHANGED.tell_of(event, Change.VENUE, actor)
    return event


def edit_locked(event: Event, by: Player | None, **settings: Any) -> None:
    """Change an open event's settings. The caller holds the lock."""
    for name, value in settings.items():
        setattr(event, name, value)
    if (entered := event.entrants.filter(presence=Presence.IN).count()) > event.cap:
        message = _("%(n)d have entered. Withdraw some before you take fewer than that.")
        raise Refusal(message % {"n": entered})
    event.due_at = event.due_before_start
    last_bye = event.rounds if event.takes_byes else 0
    Bye.objects.filter(entrant__event=event, round__gt=last_bye).delete()
    fill_from_waiting_list(event)
    log(event, Action.EDITED, by)


def set_seed(code: str, actor: Player | None, entrant_id: int, seed: int | None) -> None:
    """Give an entrant a seed, or none.

    Whoever had that seed, and those below, move down one.
    """
    with organising(code, actor, Stage.OPEN) as event:
        others = list(event.entrants.exclude(seed=None).exclude(pk=entrant_id).order_by("seed"))
        if not event.entrants.filter(pk=entrant_id).update(seed=seed):
            raise StaleRequest(_("That entrant has already withdrawn."))
        taken = seed
        for other in others:
            if taken and other.seed == taken:
                other.seed = taken = taken + 1
        Entrant.objects.bulk_update(others, ["seed"])


def start(code: str, actor: Player | None) -> None:
    with organising(code, actor, Stage.OPEN) as event:
        running.start_locked(event, actor)


def pause(code: str, actor: Player | None, reason: str = "") -> None:
    """Pause an event, so that no table is seated and nobody forfeits.

    Games in play go on, and the event's own clock stands still.
    """
    with organising(code, actor, Stage.RUNNING) as event:
        event.stage, event.paused_at = Stage.PAUSED, timezone.now()
        mode_of(event).pause()
        log(event, Action.PAUSED, actor, reason=reason)


def resume(code: str, actor: Player | None) -> None:
    """Go on after a pause, with the clock where it stood."""
    with organising(code, actor, Stage.PAUSED) as event:
        if event.clock_ends_at and event.paused_at:
            event.clock_ends_at += timezone.now() - event.paused_at
        event.stage, event.last_call, event.paused_at = Stage.RUNNING, None, None
        mode_of(event).resume()
        log(event, Action.RESUMED, actor)


def give_time(code: str, actor: Player | None, minutes: int) -> None:
    """Add minutes to whichever deadline is running."""
    with organising(code, actor, Stage.RUNNING) as event:
        if not mode_of(event).give_time(timedelta(minutes=minutes)):
            raise StaleRequest(_("No table is waiting for anybody."))
        log(event, mode_of(event).more_time_action, actor, minutes=minutes)


def set_rounds(code: str, actor: Player | None, rounds: int) -> None:
    """Change the number of rounds.

    As many as have been seated ends them after this one.
    """
    with organising(code, actor, Stage.RUNNING, Stage.PAUSED) as event:
        if event.seeds or not event.setup.counts_rounds:
            raise StaleRequest(
                _("Only a mixer or a Swiss, before its finals, can change its rounds.")
            )
        mode_of(event).discard_draft()
        if rounds < event.round_number:
            raise Refusal(_("Round %(n)d has already been seated.") % {"n": event.round_number})
        log(event, Action.ROUNDS, actor, old=event.rounds, new=rounds)
        event.rounds = rounds


def cancel(code: str, actor: Player | None, reason: str = "") -> None:
    with organising(code, actor, Stage.OPEN, Stage.RUNNING, Stage.PAUSED) as event:
        cancel_locked(event, actor, reason)
        if event.starts_at and event.starts_at > timezone.now() and not event.started_at:
            DATE_CHANGED.tell_of(event, Change.CANCELLED, actor)
        else:
            CANCELLED.tell_each(event.entrants.exclude(player=actor))


def cancel_locked(event: Event, by: Player | None, reason: str = "") -> None:
    """Cancel an event, and stop its games in play, without telling anybody.

    The caller holds the lock. Finished matches stay in their players' histories.
    """
    for match in event.open_match_codes():
        assigned.stop(match)
    mode_of(event).discard_draft()
    event.stage, event.ended_at, event.due_at = Stage.CANCELLED, timezone.now(), None
    log(event, Action.CANCELLED, by, reason=reason)


def put_back(code: str, actor: Player | None) -> None:
    """Undo the skipping of a series' date. Its entries and answers are as they were."""
    with organising(code, actor, Stage.CANCELLED) as event:
        if not event.can_be_put_back:
            raise StaleRequest(_("Only a series' date that is still to come can be put back."))
        put_back_locked(event, actor)


def put_back_locked(event: Event, by: Player | None) -> None:
    event.stage, event.ended_at, event.is_dropped = Stage.OPEN, None, False
    event.due_at = event.due_before_start
    # Whoever left the club meanwhile was withdrawn only from what had not ended.
    members = members_of(event.club_id).values("player")
    event.entrants.exclude(player=None).exclude(player__in=members).delete()
    fill_from_waiting_list(event)
    log(event, Action.PUT_BACK, by)
    DATE_CHANGED.tell_of(event, Change.PUT_BACK, by)
