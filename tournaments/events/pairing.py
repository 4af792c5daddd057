"""Working out a large event's next round in a child process, one worker at a time."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from datetime import timedelta
from random import Random

from django.db.models import Q
from django.utils import timezone

from games.bots.child_process import LimitedWork
from games.tables.refusals import StaleRequest
from tournaments.formats.programme import Programme, Step
from tournaments.models import Event

# Up to these, a round takes about as long to seat as a process takes to start.
FEW_ENTRANTS, FEW_ROUNDS = 32, 10
# A third does not wait, as it would hold a thread that bots' turns need. The sweep brings it back.
PAIRING = LimitedWork(seconds=120, megabytes=1000, at_once=2, patience=0)
# A worker renews its claim while it lives, so this is how long its death holds an event up.
CLAIM = timedelta(seconds=10)


def is_slow(programme: Programme) -> bool:
    """Return whether the next step may be a long search. A bracket's or an arena's never is."""
    large = len(programme.present) > FEW_ENTRANTS or programme.setup.rounds > FEW_ROUNDS
    return large and not (programme.seeds or programme.setup.main_format.is_timed)


def unclaimed() -> Q:
    """Return the condition that no worker is pairing an event."""
    return Q(pairing_until=None) | Q(pairing_until__lte=timezone.now())


@contextmanager
def claimed(event: Event) -> Iterator[None]:
    """Keep other workers from pairing an event for the length of the block.

    Raises StaleRequest if one already is, or if the event has changed since it was read.
    """
    row = Event.objects.filter(pk=event.pk)
    if not row.filter(unclaimed(), version=event.version).update(
        pairing_until=timezone.now() + CLAIM
    ):
        raise StaleRequest
    try:
        yield
    finally:
        row.update(pairing_until=None)


def next_step(event: Event, programme: Programme) -> Step | None:
    """Return a claimed event's next step from a child process, or raise NoAnswer."""
    with ThreadPoolExecutor(1) as waiter:
        answer = waiter.submit(PAIRING.run, programme.next_step, Random())
        while wait([answer], CLAIM.total_seconds() / 4).not_done:
            Event.objects.filter(pk=event.pk).update(pairing_until=timezone.now() + CLAIM)
        return answer.result()
