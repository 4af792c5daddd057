"""Celery tasks for what follows a finished match. Each is safe to lose and safe to run twice."""

import logging
from contextlib import suppress

from celery import shared_task

from games.changes import changing
from games.models import Match
from games.ratings.ledger import rate
from games.refusals import OutOfStep

log = logging.getLogger(__name__)


@shared_task
def settle(code: str) -> None:
    with suppress(OutOfStep), changing(code) as match:
        if not match.unsettled:
            raise OutOfStep
        rate(match)
        match.unsettled = False


@shared_task
def settle_the_rest() -> None:
    """Those whose own task was lost."""
    unsettled = Match.objects.filter(unsettled=True).order_by("finished_at")
    for code in unsettled.values_list("code", flat=True):
        try:
            settle(code)
        except Exception:  # one that always fails must not keep the rest waiting
            log.exception("Could not settle the match %s", code)
