"""The streams that one web process holds, and keeping them up to date."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import cast

from django import db

from games.live.access import void
from games.live.counts import Census
from games.live.feed import Feed, FeedOfLoaded, Loaded, Viewer
from games.live.subscribers import Reader, Room
from games.live.threads import off_loop

log = logging.getLogger(__name__)

CHECK_SECONDS = 2.0
SMALL_ROOM = 16


class Hub:
    """Lives on the event loop; only `notify` may be called from other threads."""

    def __init__(self) -> None:
        self.rooms: dict[tuple[str, str], Room] = {}
        self.census, self.streams = Census(), 0
        self.closed = False
        self.loop: asyncio.AbstractEventLoop | None = None
        self.threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="Hub")

    def join(self, reader: Reader) -> None:
        self.census.add(reader.holders, 1)
        self.streams += 1
        if self.closed:
            return reader.close()
        room = self.rooms.setdefault((reader.feed.name, reader.key), Room(reader.feed, reader.key))
        room.readers.add(reader)
        return self._mark_stale(room)

    def leave(self, reader: Reader) -> None:
        self.census.add(reader.holders, -1)
        self.streams -= 1
        if room := self.rooms.get((reader.feed.name, reader.key)):
            room.readers.discard(reader)
            if not room.readers:
                del self.rooms[reader.feed.name, reader.key]

    def notify(self, feed: str, key: str, loaded: Loaded | None = None) -> None:
        """With `loaded`, a small room is rendered by the caller, which saves loading it again."""
        loop, room = self.loop, self.rooms.get((feed, key))
        if not (loop and room):
            return
        readers = list(room.readers)
        if loaded and len(readers) <= SMALL_ROOM:
            # The change is stored, so its caller must not fail. The other way logs the fault.
            with suppress(Exception):
                viewers = {reader.viewer for reader in readers}
                pages = cast(FeedOfLoaded, room.feed).render_loaded(loaded, viewers)
                loop.call_soon_threadsafe(self._deliver, room, readers, loaded.version, pages)
                return
        loop.call_soon_threadsafe(self._mark_stale, room)

    def close(self) -> None:
        self.closed = True
        for reader in self._readers():
            reader.close()

    async def run(self) -> None:
        """Compare notes with the database, so that a lost notice delays a page and no more."""
        self.loop = asyncio.get_running_loop()
        try:
            while True:
                await asyncio.sleep(CHECK_SECONDS)
                try:
                    await self._catch_up()
                    await self._show_out()
                except db.Error as error:
                    log.warning("Could not check the open streams: %s", error)
                except Exception:  # or no page would ever hear of a move again
                    log.exception("Could not check the open streams")
        finally:
            self.loop = None

    async def _catch_up(self) -> None:
        by_feed: dict[Feed, list[Room]] = defaultdict(list)
        for room in self.rooms.values():
            by_feed[room.feed].append(room)
        for feed, rooms in by_feed.items():
            versions = await off_loop(self.threads, feed.versions, [room.key for room in rooms])
            for room in rooms:
                if versions.get(room.key) != room.version:
                    self._mark_stale(room)

    async def _show_out(self) -> None:
        # The page reconnects, as whoever it then is.
        if passes := {reader.admission for reader in self._readers() if reader.admission}:
            expired = await off_loop(self.threads, void, passes)
            for reader in self._readers():
                if reader.admission in expired:
                    reader.close()

    def _mark_stale(self, room: Room) -> None:
        room.stale = True
        if room.refreshing is None or room.refreshing.done():
            room.refreshing = asyncio.create_task(self._refresh(room))

    async def _refresh(self, room: Room) -> None:
        # One render at a time for a room: changes that arrive meanwhile share the next.
        while room.stale and room.readers:
            room.stale, readers = False, list(room.readers)
            viewers = {reader.viewer for reader in readers}
            try:
                version, pages = await off_loop(self.threads, room.feed.render, room.key, viewers)
            except db.OperationalError:  # the check reports an outage; the pages will come back
                version, pages = 0, {}
            except Exception:
                log.exception("Could not render the %s feed", room.feed.name)
                version, pages = 0, {}
            self._deliver(room, readers, version, pages)

    def _deliver(
        self, room: Room, readers: list[Reader], version: int, pages: Mapping[Viewer, str]
    ) -> None:
        room.version = version
        for reader in readers:
            if reader.viewer in pages:
                reader.offer(version, pages[reader.viewer])
            else:
                reader.close()

    def _readers(self) -> list[Reader]:
        return [reader for room in self.rooms.values() for reader in room.readers]
