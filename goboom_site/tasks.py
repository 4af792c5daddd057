import time
from typing import Any

from celery import shared_task
from django.utils import timezone

from games.models import Pulse


@shared_task(bind=True)
def pulse(task: Any, queue: str) -> None:
    delay = max(0, time.time() - task.request.sent_at)
    Pulse.objects.update_or_create(queue=queue, defaults={"at": timezone.now(), "delay": delay})
