import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from threading import Barrier
from typing import TypeVar

from django import db

T = TypeVar("T")


async def off_loop(threads: Executor, work: Callable[..., T], *args: object) -> T:
    """Do work that needs the database, and give the connection back as a request would."""

    def with_database() -> T:
        try:
            return work(*args)
        finally:
            db.close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(threads, with_database)


def started(count: int, name: str) -> ThreadPoolExecutor:
    """With all its threads running from the first, so that their number never depends on load."""
    threads, all_there = ThreadPoolExecutor(count, name), Barrier(count)
    for _ in range(count):
        threads.submit(all_there.wait)
    return threads
