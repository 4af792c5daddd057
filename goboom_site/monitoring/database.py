"""Watching whether the database answers.

A frozen server keeps its connections open and says nothing, so no query to it ever fails.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from django import db

log = logging.getLogger(__name__)

# Time is counted in ticks of the event loop, so a pause of this process is not blamed on it.
TICK_SECONDS, TICKS_OF_SILENCE = 0.5, 4

_out_of_reach = False


def is_out_of_reach() -> bool:
    """Return whether the database failed this process's last question, or is long overdue."""
    return _out_of_reach


def answers() -> bool:
    """Ask the database a question, wait however long it takes, and return whether it answered."""
    for _ in range(2):  # one dead connection says nothing about a new one
        try:
            with db.connection.cursor() as cursor:
                cursor.execute("SELECT 1")
        except db.Error:
            db.connection.close()
        else:
            return True
    return False


async def watch(ask: Callable[[], Awaitable[bool]], on_loss: Callable[[], None]) -> None:
    """Keep `is_out_of_reach` true to the facts, and call `on_loss` whenever it becomes so."""

    def note(*, answered: bool) -> None:
        global _out_of_reach
        was_out_of_reach, _out_of_reach = _out_of_reach, not answered
        if _out_of_reach and not was_out_of_reach:
            log.warning("The database does not answer, so requests that need it get 503.")
            on_loss()

    while True:
        asking = asyncio.ensure_future(ask())
        for _ in range(TICKS_OF_SILENCE):
            await asyncio.wait([asking], timeout=TICK_SECONDS)
            if asking.done():
                break
        else:
            note(answered=False)
        note(answered=await asking)
        await asyncio.sleep(TICK_SECONDS)
