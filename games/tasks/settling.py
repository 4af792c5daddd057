"""Celery tasks for what follows a finished match. Each is safe to lose and safe to run twice."""

from contextlib import suppress

from celery import shared_task
from django.dispatch import Signal

from games.kinds import kind_of
from games.models import Ending, Match, Status
from games.ratings.ledger import rate
from games.tables.damage import backing_off, resting
from games.tables.locking import locked_match
from games.tables.refusals import StaleRequest

# An assigned `match` has ended, or started without somebody. It is sent with no lock held, and
# again until every receiver has returned.
assigned_table_settling = Signal()


@shared_task(name="games.settling.settle")
def settle(code: str) -> None:
    """Report a match to its event, rate it if it is due to be, and clear `unsettled`."""
    seen = Match.objects.filter(code=code, unsettled=True).first()
    if seen is None:
        return
    if kind_of(seen).belongs_to_event:
        assigned_table_settling.send(Match, match=seen)
    with suppress(StaleRequest), locked_match(code) as match:
        if not match.unsettled or match.status != seen.status:
            raise StaleRequest
        if match.rated and match.status == Status.FINISHED and match.ended != Ending.ABANDONED:
            rate(match)
        match.unsettled = False


@shared_task(name="games.settling.settle_the_rest")
def settle_the_rest() -> None:
    """Settle every match that is still unsettled, in case its own task was lost."""
    unsettled = Match.objects.filter(unsettled=True).order_by("finished_at")
    for match in unsettled.exclude(resting()).only("code", "version"):
        with backing_off(match):  # one that always fails must not keep the rest waiting
            settle(match.code)
