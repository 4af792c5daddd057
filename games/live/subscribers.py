"""One open stream, and the topic of all streams on one page."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from games.live.access import StreamAccess
from games.live.counts import Holders
from games.live.feed import Feed, FeedOfLoaded, Loaded, Pages, Viewer
from games.live.regions import Page

FEW_SUBSCRIBERS = 16


@dataclass(eq=False, slots=True)
class Subscriber:
    """One open stream or long poll, and the update that it has yet to be sent."""

    feed: Feed
    key: str
    viewer: Viewer
    access: StreamAccess | None
    holders: Holders
    latest: tuple[int, int] = (-1, 0)
    unsent: Page | str | None = None  # only the latest, however slow the subscriber is
    closed: bool = False
    waiting: asyncio.Future[None] | None = None  # much smaller than an Event

    async def news(self, seconds: float) -> Page | str | None:
        """Wait for the unsent page and return it, or None if time runs out or the stream ends."""
        if self.unsent is None and not self.closed:
            loop = asyncio.get_running_loop()
            self.waiting, alarm = loop.create_future(), loop.call_later(seconds, self.wake)
            try:
                await self.waiting
            finally:
                alarm.cancel()
        page, self.unsent = self.unsent, None
        return page

    def offer(self, version: int, page: Page | str) -> None:
        """Keep a page for sending, unless it is older than the last or the same.

        Two threads may have rendered, so an older version can come after a newer.
        """
        if version >= self.latest[0] and (offered := (version, hash(page))) != self.latest:
            self.latest, self.unsent = offered, page
            self.wake()

    def close(self) -> None:
        self.closed = True
        self.wake()

    def wake(self) -> None:
        """End the wait in `news`."""
        if self.waiting and not self.waiting.done():
            self.waiting.set_result(None)


@dataclass(eq=False, slots=True)
class Topic:
    """One live page and all its subscribers in this process."""

    feed: Feed
    key: str
    subscribers: set[Subscriber] = field(default_factory=set)
    version: int = 0
    loaded: Loaded | None = None
    draft: "Draft | None" = None  # of a change that is being stored
    stale: bool = False
    refreshing: asyncio.Task[None] | None = None


@dataclass(eq=False, slots=True)
class Draft:
    """A topic's pages, rendered from a change that its maker has in hand."""

    topic: Topic
    loaded: Loaded | None
    pages: Pages = field(default_factory=dict)

    def render(self) -> None:
        """Render the pages, if there are few. Without them the hub loads the topic afresh."""
        if self.loaded and len(subscribers := list(self.topic.subscribers)) <= FEW_SUBSCRIBERS:
            # The change is stored, so its maker must not fail. The hub's own try logs the fault.
            with suppress(Exception):
                viewers = {subscriber.viewer for subscriber in subscribers}
                self.pages = cast(FeedOfLoaded, self.topic.feed).render_loaded(self.loaded, viewers)
