"""The site's own Celery task."""

import time
from typing import Any

from celery import shared_task
from django.utils import timezone

from games.models import Pulse


# Beat and the broker know a task by its module and name, so both stay as they are.
@shared_task(bind=True)
def pulse(task: Any, queue: str) -> None:
    """Record that a queue has a worker, and how long this task waited in it."""
    delay = max(0, time.time() - task.request.sent_at)
    Pulse.objects.update_or_create(queue=queue, defaults={"at": timezone.now(), "delay": delay})
