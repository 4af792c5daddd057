"""Threads for the blocking work that the event loop must not do."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from threading import Barrier
from typing import TypeVar

from django import db

T = TypeVar("T")


async def off_loop(threads: Executor, work: Callable[..., T], *args: object) -> T:
    """Run blocking work on one of `threads`, and return its result.

    The work may use the database: its connection is given back as a request's would be.
    """

    def with_database() -> T:
        try:
            return work(*args)
        finally:
            db.close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(threads, with_database)


def started(count: int, name: str) -> ThreadPoolExecutor:
    """Return a thread pool whose threads are all running already.

    Their number then never depends on load.
    """
    threads, all_there = ThreadPoolExecutor(count, name), Barrier(count)
    for _ in range(count):
        threads.submit(all_there.wait)
    return threads
