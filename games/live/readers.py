"""One open stream, and the room of all streams on one page."""

import asyncio
from dataclasses import dataclass, field

from games.live.census import Holders
from games.live.feed import Feed, Viewer
from games.live.passes import Pass


@dataclass(eq=False, slots=True)
class Reader:
    feed: Feed
    key: str
    viewer: Viewer
    admission: Pass | None
    holders: Holders
    latest: tuple[int, int] = (-1, 0)
    # Each update is the whole page, so a slow reader is owed only the latest.
    unsent: str | None = None
    closed: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def offer(self, version: int, html: str) -> None:
        """Two threads may have rendered, so an older version can come after a newer."""
        if version >= self.latest[0] and (offered := (version, hash(html))) != self.latest:
            self.latest, self.unsent = offered, html
            self.woken.set()

    def close(self) -> None:
        self.closed = True
        self.woken.set()


@dataclass(eq=False, slots=True)
class Room:
    feed: Feed
    key: str
    readers: set[Reader] = field(default_factory=set)
    version: int = 0
    stale: bool = False
    refreshing: asyncio.Task[None] | None = None
