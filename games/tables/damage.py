"""Keeping a table that is damaged, or whose next step fails, from troubling anything else."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from games.models import FailedStep, Invitation, Match, Result, Seat, Status

log = logging.getLogger(__name__)

Row = TypeVar("Row", Invitation, Result, Seat)

LONGEST_REST = 300  # seconds


@contextmanager
def backing_off(match: Match) -> Iterator[None]:
    """Log and store any error of the block, and have the table rest twice as long as last time.

    An error of the database itself is raised, since it is no fault of this table's.
    """
    try:
        yield
    except (InterfaceError, OperationalError):
        raise
    except Exception:
        before = FailedStep.objects.filter(match=match, version=match.version).first()
        failures = before.failures + 1 if before else 1
        rest = min(2**failures, LONGEST_REST)
        log.exception(
            "A step of match %d failed (%d in a row). Next try in %d s.", match.pk, failures, rest
        )
        retry_at = timezone.now() + timedelta(seconds=rest)
        FailedStep(match=match, version=match.version, failures=failures, retry_at=retry_at).save()


def resting(path: str = "") -> Exists:
    """Return the condition that the match at `path` is resting after a failed step."""
    failed = FailedStep.objects.filter(
        match=OuterRef(f"{path}pk"), version=OuterRef(f"{path}version")
    )
    return Exists(failed.filter(retry_at__gt=timezone.now()))


def failing_steps() -> QuerySet[FailedStep]:
    """Return the failures of tables that have not gone on since."""
    return FailedStep.objects.filter(version=F("match__version"))


def readable(rows: Iterable[Row]) -> list[Row]:
    """Return the rows whose match `is_readable`."""
    return [row for row in rows if is_readable(row.match)]


def is_readable(match: Match) -> bool:
    """Return whether a match's options, and its cards if they were loaded, make sense.

    A list leaves out any other, which would take the whole page down with it.
    """
    try:
        _ = match.rules
        if match.status == Status.PLAYING and "snapshot" not in match.get_deferred_fields():
            _ = match.state
    except Exception:  # stored JSON can be wrong in any way
        log.warning("Match %d is damaged, so it is left out of a list.", match.pk)
        return False
    return True
