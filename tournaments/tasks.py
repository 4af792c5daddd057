"""Celery tasks. Each is safe to lose and safe to run twice."""

from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from games.tables.refusals import StaleRequest
from tournaments.clubs import series_dates
from tournaments.events import running
from tournaments.events.locking import queue_advance
from tournaments.models import Event, Stage, Upload
from tournaments.news.dates import INVITED, TOMORROW
from tournaments.news.events import SOON, STARTS_SOON


@shared_task
def advance(code: str) -> None:
    """Take an event's next step, if one is due."""
    with suppress(StaleRequest, Event.DoesNotExist):
        running.advance(code)


@shared_task
def sweep() -> None:
    """Queue the next step of every event that is due."""
    for code in running.due_events().values_list("code", flat=True):
        queue_advance(code)


@shared_task
def remind() -> None:
    """Tell the entrants of each event that is about to start."""
    now = timezone.now()
    for event in Event.objects.filter(stage=Stage.OPEN, starts_at__range=(now, now + SOON)):
        STARTS_SOON.tell_each(event.entrants.all(), STARTS_SOON.occasion(event))


@shared_task
def tell_of_dates() -> None:
    """Invite members to the events that are due for it, and remind them of tomorrow's."""
    INVITED.tell_all_due()
    TOMORROW.tell_all_due()


@shared_task
def make_dates() -> None:
    """Keep each series' dates made ahead."""
    series_dates.keep_dates_ahead()


@shared_task
def forget_uploads() -> None:
    """Delete the entrant lists that have waited a day to be imported."""
    Upload.objects.filter(created_at__lt=timezone.now() - timedelta(days=1)).delete()
