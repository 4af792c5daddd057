"""A real Celery worker and beat, as threads of `goboom serve`."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any

from celery.beat import EmbeddedService
from celery.worker import state

from goboom_site.celery import app


@contextmanager
def worker_and_beat() -> Iterator[None]:
    """Run a worker and beat in threads for the length of the block."""
    # The thread pool, because Windows cannot fork and the memory transport lives in this process.
    worker = app.WorkController(
        pool="threads",
        concurrency=4,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    working = Thread(target=worker.start, name="Worker", daemon=True)
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    working.start()
    beat.start()
    try:
        yield
    finally:
        # An exit code here is how Celery's own signal handlers ask for a warm shutdown.
        state.should_stop = 0  # type: ignore[assignment]
        beat.service.stop()
        beat.join(timeout=5)
        working.join(timeout=10)
