"""The streams that one web process holds, and keeping them up to date."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django import db

from games.live.access import revoked
from games.live.counts import StreamCounts
from games.live.feed import Feed, Loaded, Pages
from games.live.subscribers import FEW_SUBSCRIBERS, Draft, Subscriber, Topic
from games.live.threads import off_loop

log = logging.getLogger(__name__)

CHECK_SECONDS = 2.0
SENDING_PAUSE, LONGEST_PAUSE = 0.002, 0.1
PROMPT_FEED = "table"  # whose viewers have clocks running


class Hub:
    """The subscribers of one web process, grouped by the page that they watch.

    It lives on the event loop, and threads may call only `notify`, `expect`, `hold`, `loaded` and
    `watcher`.
    """

    def __init__(self) -> None:
        self.topics: dict[tuple[str, str], Topic] = {}
        self.stream_counts, self.streams = StreamCounts(), 0
        self.closed = self.stalled = False
        self.topics_changed = asyncio.Event()
        self.catching_up: dict[Feed, asyncio.Task[None]] = {}
        self.checked_at = 0.0  # when every stream's access was last found to hold
        self.loop: asyncio.AbstractEventLoop | None = None
        # For tables and the checks. Few, since each thread keeps a database connection.
        self.threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="Hub")
        # For drawing every other feed, since a large event can take seconds.
        self.slow_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="SlowFeeds")

    def join(self, subscriber: Subscriber) -> None:
        """Count a subscriber's stream, and have its page sent to it as that now is."""
        self.stream_counts.add(subscriber.holders, 1)
        self.streams += 1
        if self.closed:
            subscriber.close()
            return
        topic = self.topics.setdefault(
            (subscriber.feed.name, subscriber.key), Topic(subscriber.feed, subscriber.key)
        )
        if not topic.subscribers:
            self.topics_changed.set()
        topic.subscribers.add(subscriber)
        self._mark_stale(topic)

    def leave(self, subscriber: Subscriber) -> None:
        """Forget a subscriber, and its topic if it was the last."""
        self.stream_counts.add(subscriber.holders, -1)
        self.streams -= 1
        if topic := self.topics.get((subscriber.feed.name, subscriber.key)):
            topic.subscribers.discard(subscriber)
            if not topic.subscribers:
                del self.topics[subscriber.feed.name, subscriber.key]
                self.topics_changed.set()

    def notify(self, feed: str, key: str, loaded: Loaded | None = None) -> None:
        """Send a page's subscribers its new version.

        With `loaded` and few subscribers it is rendered from that, which saves loading it again.
        """
        loop, topic = self.loop, self.topics.get((feed, key))
        if not (loop and topic):
            return
        topic.loaded, draft, topic.draft = loaded, topic.draft, None
        if not (draft and draft.loaded is loaded):
            (draft := Draft(topic, loaded)).render()
        loop.call_soon_threadsafe(self._deliver_draft, draft)

    def expect(self, feed: str, key: str, loaded: Loaded) -> None:
        """Have the event loop render a change while its caller waits for it to be stored.

        Nothing is sent until `notify`. It is only for a change whose pages take no query.
        """
        if (loop := self.loop) and (topic := self.topics.get((feed, key))):
            topic.draft = draft = Draft(topic, loaded)
            loop.call_soon_threadsafe(draft.render)

    def hold(self, feed: str, key: str, loaded: Loaded) -> None:
        """Keep what a watched page has just been loaded from, for its next change to start from."""
        topic = self.topics.get((feed, key))
        if topic and not ((held := topic.loaded) and held.version > loaded.version):
            topic.loaded = loaded

    def loaded(self, feed: str, key: str) -> Loaded | None:
        """Return what a watched page was last rendered from here, unless it has changed since.

        It is only a guess, since news from another process may still be on its way.
        """
        topic = self.topics.get((feed, key))
        loaded = topic and topic.loaded
        return loaded if topic and loaded and loaded.version >= topic.version else None

    def watcher(self, feed: str, key: str, session: str | None) -> int | None:
        """Return the id of the player who watches a page in this session, without any query.

        The answer is as old as the last check, for which a revoked stream also stays open.
        """
        topic = self.topics.get((feed, key))
        if topic and time.monotonic() < self.checked_at + CHECK_SECONDS + 0.5:
            for subscriber in list(topic.subscribers):
                access = subscriber.access
                if access and access.session == session and not subscriber.closed:
                    return access.player_id
        return None

    def close(self) -> None:
        """End every stream, and any that joins later."""
        self.closed = True
        for subscriber in self._subscribers():
            subscriber.close()

    async def report_stalls(self, is_stalled: Callable[[], bool]) -> None:
        """Send every stream a pulse at once when moves stop being answered, or start again."""
        while True:
            await asyncio.sleep(0.5)
            if is_stalled() != self.stalled:
                self.stalled = not self.stalled
                for subscriber in self._subscribers():
                    subscriber.wake()

    async def run(self) -> None:
        """Check every few seconds for pages that have changed and accesses that are revoked.

        It asks the database, so that a lost notice delays a page and no more.
        """
        self.loop = asyncio.get_running_loop()
        try:
            while True:
                await asyncio.sleep(CHECK_SECONDS)
                try:
                    await self._catch_up()
                    await self._close_revoked()
                except db.Error as error:
                    log.warning("Could not check the open streams: %s", error)
                except Exception:  # or no page would ever hear of a move again
                    log.exception("Could not check the open streams")
        finally:
            self.loop = None
            while self.catching_up:
                self.catching_up.popitem()[1].cancel()

    async def _catch_up(self) -> None:
        by_feed: dict[Feed, list[Topic]] = defaultdict(list)
        for topic in self.topics.values():
            by_feed[topic.feed].append(topic)
        for feed, topics in by_feed.items():
            versions = await off_loop(self.threads, feed.versions, [topic.key for topic in topics])
            behind = {one: one.version for one in topics if versions.get(one.key) != one.version}
            if behind and (feed not in self.catching_up or self.catching_up[feed].done()):
                self.catching_up[feed] = asyncio.create_task(self._refresh_in_turn(behind))

    async def _refresh_in_turn(self, behind: dict[Topic, int]) -> None:
        """Refresh the topics that are still at these versions, one by one and with pauses.

        The end of an outage changes every table with a clock. Loading them all at once would stall
        the moves, and so be the next outage.
        """
        for topic, version in behind.items():
            if topic.version == version:
                began = time.monotonic()
                # With a limit, since a busy page may never stop changing.
                await asyncio.wait([self._mark_stale(topic)], timeout=CHECK_SECONDS)
                await asyncio.sleep(min(time.monotonic() - began, LONGEST_PAUSE))

    async def _close_revoked(self) -> None:
        # The page reconnects, as whoever it then is.
        began = time.monotonic()
        if accesses := {
            subscriber.access for subscriber in self._subscribers() if subscriber.access
        }:
            expired = await off_loop(self.threads, revoked, accesses)
            for subscriber in self._subscribers():
                if subscriber.access in expired:
                    subscriber.close()
        self.checked_at = began

    def _mark_stale(self, topic: Topic) -> asyncio.Task[None]:
        topic.stale = True
        if topic.refreshing is None or topic.refreshing.done():
            topic.refreshing = asyncio.create_task(self._refresh(topic))
        return topic.refreshing

    async def _refresh(self, topic: Topic) -> None:
        threads = self.threads if topic.feed.name == PROMPT_FEED else self.slow_thread
        # One render at a time for a topic: changes that arrive meanwhile share the next.
        while topic.stale and topic.subscribers:
            topic.stale, subscribers = False, list(topic.subscribers)
            viewers = {subscriber.viewer for subscriber in subscribers}
            try:
                version, pages = await off_loop(threads, topic.feed.render, topic.key, viewers)
            except db.OperationalError:  # the check reports an outage; the pages will come back
                version, pages = 0, {}
            except Exception:
                log.exception("Could not render the %s feed", topic.feed.name)
                version, pages = 0, {}
            for first in range(0, len(subscribers), FEW_SUBSCRIBERS):
                if first:  # sending to hundreds in one go would keep moves off the event loop
                    await asyncio.sleep(SENDING_PAUSE)
                self._deliver(topic, subscribers[first : first + FEW_SUBSCRIBERS], version, pages)

    def _deliver_draft(self, draft: Draft) -> None:
        subscribers = list(draft.topic.subscribers)
        if draft.loaded and all(one.viewer in draft.pages for one in subscribers):
            self._deliver(draft.topic, subscribers, draft.loaded.version, draft.pages)
        else:
            self._mark_stale(draft.topic)

    def _deliver(
        self, topic: Topic, subscribers: list[Subscriber], version: int, pages: Pages
    ) -> None:
        topic.version = version
        for subscriber in subscribers:
            if subscriber.viewer in pages:
                subscriber.offer(version, pages[subscriber.viewer])
            else:
                subscriber.close()

    def _subscribers(self) -> list[Subscriber]:
        return [subscriber for topic in self.topics.values() for subscriber in topic.subscribers]
