"""Celery tasks. Each is safe to lose and safe to run twice."""

from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from games import play
from games.changes import queue_next_step
from games.models import Match
from games.refusals import OutOfStep

# A step this late has lost its task.
OVERDUE = timedelta(seconds=1)


@shared_task
def take_next_step(code: str, version: int) -> None:
    with suppress(OutOfStep):
        play.take_next_step(code, version)


@shared_task
def sweep() -> None:
    overdue = Match.objects.filter(due_at__lt=timezone.now() - OVERDUE).order_by("due_at")
    for match in overdue.only("code", "version", "due_at"):
        queue_next_step(match)
