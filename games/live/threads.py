"""Threads for the blocking work that the event loop must not do."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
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
