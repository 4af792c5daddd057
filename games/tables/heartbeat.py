"""The web processes' heartbeat, and giving clocks back the time that an outage took.

Nobody loses time to an outage: clocks run only while every web process is answering moves.
"""

import secrets
import time
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Heartbeat, Match, Seat, Status, WebProcess

SECONDS = 1.0
STALL_SECONDS = 2.5
OUTAGE = timedelta(seconds=3)
TO_RECONNECT = timedelta(seconds=10)  # the least that a clock has left after an outage
GONE = timedelta(seconds=8)  # by when the proxy sends a silent process no more moves
THIS_PROCESS = secrets.token_hex(8)

_served_at = float("inf")  # a process that has no heartbeat is never stalled


def is_stalled() -> bool:
    """Return whether this process knows that moves are not being answered. It does no I/O."""
    return time.monotonic() > _served_at + STALL_SECONDS


def note_service() -> None:
    """Note that this process is answering moves. Unless that is said again soon, it has stalled."""
    global _served_at
    _served_at = time.monotonic()


@transaction.atomic
def beat(process: str = THIS_PROCESS, *, is_serving: bool = True) -> None:
    """Store how a web process is, move the site's heartbeat on, and give back any lost time.

    The heartbeat goes only as far as the slowest process, since any table may depend on that one.
    """
    last, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    served_at = _served_by_all(process, now, last.at, is_serving)
    if (gap := served_at - last.at) > OUTAGE:
        last.down_at, last.back_at = last.at, served_at
        waiting = Seat.objects.filter(match__status=Status.WAITING, match__finished_at=None)
        waiting.filter(seen_at__lte=last.at).update(seen_at=F("seen_at") + gap)
    # More than once, since a change that the outage held up may commit after the first beat.
    if last.back_at and now < last.back_at + TO_RECONNECT:
        _give_time_back(Match.objects.all(), last)
    last.at = served_at
    last.save()


def sign_off(process: str = THIS_PROCESS) -> None:
    """Forget a web process that is stopping, so that no clock waits for it."""
    WebProcess.objects.filter(key=process).delete()


def has_run_out(match: Match) -> bool:
    """Return whether moves were answered up to a match's deadline, and it is owed no time.

    If it is owed some, it gets that now.
    """
    last = Heartbeat.objects.filter(at__gte=match.due_at).first()
    return last is not None and not _give_time_back(Match.objects.filter(pk=match.pk), last)


def _served_by_all(process: str, now: datetime, before: datetime, is_serving: bool) -> datetime:
    """Store this process's row, and return the moment up to which every process took moves."""
    rows = list(WebProcess.objects.all())
    # After a silence of them all, those that are still there will soon say so.
    all_were_silent = all(row.seen_at < now - OUTAGE for row in rows)
    others = [row for row in rows if row.key != process]
    if gone := [row.key for row in others if all_were_silent or row.seen_at < now - GONE]:
        WebProcess.objects.filter(key__in=gone).delete()
    own = WebProcess(process, seen_at=now, served_at=now if is_serving else before)
    own.save()
    return max(before, min(row.served_at for row in (own, *others) if row.key not in gone))


def _give_time_back(matches: QuerySet[Match], last: Heartbeat) -> int:
    """Add the latest outage to the clocks that it cut into, and return how many there were.

    Each gets it once, because it then counts as changed since.
    """
    if not (last.down_at and last.back_at):
        return 0
    now = max(timezone.now(), last.back_at)
    began_before = Q(changed_at__lt=last.back_at) | Q(due_at__lte=last.back_at)
    owed = matches.filter(began_before, on_clock=True, due_at__gt=last.down_at)
    due_at = Greatest(
        F("due_at") + (last.back_at - last.down_at), Value(last.back_at + TO_RECONNECT)
    )
    return owed.update(due_at=due_at, changed_at=now, version=F("version") + 1)
