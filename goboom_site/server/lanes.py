"""A few threads with a bounded queue before them."""

import asyncio
import time
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from games.live.held_open import Receive

T = TypeVar("T")

Outcome = asyncio.Future[Any]

GIVE_WAY_SECONDS = 0.05


class Busy(Exception):
    """The queue was full, or the wait in it too long. The work was never started."""


class ClientGone(Exception):
    """Whoever asked hung up while they waited. The work was never started."""


class Abandoned(Exception):
    """The work was given up after it had started. It runs on, and may yet take effect."""


class Lane:
    """Runs work on its own threads, in the order of arrival.

    The queue lives on the event loop, and a thread is handed work only when it is free. So work
    that has been given up while it waited is certain never to run. Work lets that of the lane
    `after` finish before it begins, for `GIVE_WAY_SECONDS` at most.
    """

    def __init__(
        self, name: str, *, threads: int, room: int, patience: float, after: "Lane | None" = None
    ) -> None:
        self.threads, self.room, self.patience, self.after = threads, room, patience, after
        self.running: dict[Outcome, float] = {}  # with the time at which each began
        self.waiting: dict[Outcome, Callable[[], Any]] = {}
        self._handed: SimpleQueue[tuple[Outcome, Callable[[], Any]]] = SimpleQueue()
        for number in range(threads):
            # Daemons, or one that waits on a frozen database would keep the process from ending.
            Thread(target=self._work, name=f"{name}_{number}", daemon=True).start()

    async def run(self, work: Callable[[], T], receive: Receive | None = None) -> T:
        """Return the result of `work`, or raise Busy, or ClientGone if `receive` says so."""
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[T] = loop.create_future()
        if len(self.running) < self.threads:
            self._start(outcome, work)
            return await outcome
        if len(self.waiting) >= self.room:
            raise Busy
        self.waiting[outcome] = work
        timer = loop.call_later(self.patience, self._drop, outcome, Busy)
        listening = receive and loop.create_task(self._drop_when_gone(outcome, receive))
        try:
            return await outcome
        finally:
            self.waiting.pop(outcome, None)
            timer.cancel()
            if listening:
                listening.cancel()

    def give_up(self, error: type[Exception]) -> None:
        """Raise `error` to all who wait for a thread, and Abandoned to those whose work has one."""
        for outcome in (*self.waiting, *self.running):
            if not outcome.done():
                outcome.set_exception(Abandoned if outcome in self.running else error)
        self.waiting.clear()

    def _drop(self, outcome: Outcome, error: type[Exception]) -> None:
        if self.waiting.pop(outcome, None) and not outcome.done():
            outcome.set_exception(error)

    async def _drop_when_gone(self, outcome: Outcome, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._drop(outcome, ClientGone)

    def _start(self, outcome: Outcome, work: Callable[[], Any]) -> None:
        self.running[outcome] = time.monotonic()
        self._handed.put((outcome, work))

    def _work(self) -> None:
        while True:
            self._do(*self._handed.get())

    def _give_way(self) -> None:
        until = time.monotonic() + GIVE_WAY_SECONDS
        while self.after and self.after.running and time.monotonic() < until:
            time.sleep(0.004)

    def _do(self, outcome: Outcome, work: Callable[[], Any]) -> None:
        self._give_way()
        try:
            settle, value = outcome.set_result, work()
        except Exception as error:
            settle, value = outcome.set_exception, error
        if not (loop := outcome.get_loop()).is_closed():
            loop.call_soon_threadsafe(self._finish, outcome, settle, value)

    def _finish(self, outcome: Outcome, settle: Callable[[Any], None], value: Any) -> None:
        del self.running[outcome]
        if not outcome.done():
            settle(value)
        if self.waiting:
            first = next(iter(self.waiting))
            self._start(first, self.waiting.pop(first))
