"""One open stream, and the topic of all streams on one page."""

import asyncio
from dataclasses import dataclass, field

from games.live.access import StreamAccess
from games.live.counts import Holders
from games.live.feed import Feed, Viewer


@dataclass(eq=False, slots=True)
class Subscriber:
    feed: Feed
    key: str
    viewer: Viewer
    access: StreamAccess | None
    holders: Holders
    latest: tuple[int, int] = (-1, 0)
    # Each update is the whole page, so a slow subscriber is owed only the latest.
    unsent: str | None = None
    closed: bool = False
    waiting: asyncio.Future[None] | None = None  # much smaller than an Event

    async def news(self, seconds: float) -> str | None:
        """The unsent page, or None if the time runs out or the stream is closed."""
        if self.unsent is None and not self.closed:
            loop = asyncio.get_running_loop()
            self.waiting, alarm = loop.create_future(), loop.call_later(seconds, self._wake)
            try:
                await self.waiting
            finally:
                alarm.cancel()
        html, self.unsent = self.unsent, None
        return html

    def offer(self, version: int, html: str) -> None:
        """Two threads may have rendered, so an older version can come after a newer."""
        if version >= self.latest[0] and (offered := (version, hash(html))) != self.latest:
            self.latest, self.unsent = offered, html
            self._wake()

    def close(self) -> None:
        self.closed = True
        self._wake()

    def _wake(self) -> None:
        if self.waiting and not self.waiting.done():
            self.waiting.set_result(None)


@dataclass(eq=False, slots=True)
class Topic:
    feed: Feed
    key: str
    subscribers: set[Subscriber] = field(default_factory=set)
    version: int = 0
    stale: bool = False
    refreshing: asyncio.Task[None] | None = None
