"""Nobody loses time to an outage: clocks run only while a web process is known to be up."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from django.db import DatabaseError, transaction
from django.db.models import F
from django.utils import timezone

from games.live import hub
from games.models import Heartbeat, Match

log = logging.getLogger(__name__)

SECONDS = 1.5
OUTAGE = timedelta(seconds=3)


@transaction.atomic
def beat() -> None:
    """Note that the site is up, and give back the time for which it was not."""
    last, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if (gap := now - last.at) > OUTAGE:
        running = Match.objects.filter(on_clock=True, due_at__gt=last.at)
        running.update(due_at=F("due_at") + gap, version=F("version") + 1)
    last.at = now
    last.save()


def was_up_at(moment: datetime) -> bool:
    return Heartbeat.objects.filter(at__gte=moment).exists()


@asynccontextmanager
async def beating() -> AsyncIterator[None]:
    async def keep_beating() -> None:
        while True:
            try:
                await hub.off_loop(beat)
            except DatabaseError as error:
                log.warning("Could not store the heartbeat, so clocks stand still: %s", error)
            await asyncio.sleep(SECONDS)

    job = asyncio.create_task(keep_beating())
    try:
        yield
    finally:
        job.cancel()
