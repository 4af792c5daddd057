"""A web process's watch over itself: whether its database answers, and whether moves do."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from django.conf import settings
from django.db import close_old_connections

from games.tables import heartbeat
from goboom_site.monitoring import database, disk
from goboom_site.server.dispatcher import Dispatcher
from goboom_site.server.lanes import Lane

log = logging.getLogger(__name__)

PROXY_SILENCE = 2.5  # seconds, where the proxy asks every second

_reached_at = float("-inf")


def note_the_proxy() -> None:
    """Note that a request has just reached this process through the proxy."""
    global _reached_at
    _reached_at = time.monotonic()


@asynccontextmanager
async def watching(dispatcher: Dispatcher) -> AsyncIterator[None]:
    """Watch the database, and keep the heartbeat going, for the length of the block."""
    # A thread each, since on SQLite a beat waits for any writer, and pages need not.
    asking = Lane("Database", threads=1, room=0, patience=0)
    beating = Lane("Heartbeat", threads=1, room=1, patience=1)
    ask = partial(asking.run, database.answers)
    tasks = [
        asyncio.create_task(database.watch(ask, dispatcher.stop_waiting_for_the_database)),
        asyncio.create_task(_keep_beating(dispatcher, beating)),
    ]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(beating.patience / 2):
                await beating.run(partial(_store, heartbeat.sign_off))


async def _keep_beating(dispatcher: Dispatcher, lane: Lane) -> None:
    heartbeat.note_service()
    while True:
        is_serving = await dispatcher.is_taking_moves()
        is_reached = not settings.PROXY_PROBES or time.monotonic() < _reached_at + PROXY_SILENCE
        # One that the proxy has left gets no moves, so it must not hold up the others' clocks.
        beat = partial(heartbeat.beat, is_serving=is_serving)
        if is_reached and await lane.run(partial(_store, beat)) and is_serving:
            heartbeat.note_service()
        await asyncio.sleep(heartbeat.SECONDS)


def _store(write: Callable[[], None]) -> bool:
    try:
        write()
    except Exception as error:  # whatever it was, no clock runs out until a beat succeeds
        if not disk.report_if_full(error):
            log.warning("Could not store the heartbeat, so clocks stand still: %s", error)
        return False
    finally:
        close_old_connections()
    return True
