"""Celery tasks. Each is safe to lose and safe to run twice."""

from contextlib import suppress

from celery import shared_task
from django.utils import timezone

from games.refusals import OutOfStep
from tournaments import running
from tournaments.changes import queue_advance
from tournaments.models import Event


@shared_task
def advance(code: str) -> None:
    with suppress(OutOfStep, Event.DoesNotExist):
        running.advance(code)


@shared_task
def sweep() -> None:
    for code in Event.objects.filter(due_at__lte=timezone.now()).values_list("code", flat=True):
        queue_advance(code)
