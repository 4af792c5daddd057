"""Plays legal moves at many tables, on a thread of its own, as people with open streams would."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping
from concurrent.futures import Future
from contextlib import aclosing, contextmanager
from itertools import count
from random import Random
from threading import Thread
from typing import Any, NamedTuple, TypeVar

import aiohttp

from tests.rig.browsers import Browser, Seen

T = TypeVar("T")

QUICK = {"preset": "quick", "quick-players": 4}
LONG = {"preset": "match", "match-players": 4, "match-until": "rounds", "match-rounds": 48}
LONG |= {"clock": 3600}


class Click(NamedTuple):
    code: str
    seen: Seen
    status: int
    at: float
    seconds: float  # until its answer


async def _three_at_a_time(steps: list[Callable[[], Awaitable[None]]]) -> None:
    async def one_by_one(first: int) -> None:
        for step in steps[first::3]:
            await step()

    await asyncio.gather(*map(one_by_one, range(3)))


class Crowd:
    """Everybody who plays, and a record of their clicks."""

    def __init__(self, url: str) -> None:
        self.url, self.loop, self.chance = url, asyncio.new_event_loop(), Random(1)
        self.tables: list[CrowdTable] = []
        self.rate = 0.0  # moves a second, over all tables
        self.longest_thought = float("inf")  # seconds
        self.staying = True  # for another match
        self.clicks: list[Click] = []
        self.delays: list[float] = []  # from each click until the last of its table has seen it
        self.unseen = 0  # clicks that are still on that way
        self.playing: list[Future[None]] = []
        self.names = (f"sample{number}" for number in count())

    @contextmanager
    def present(self) -> Iterator["Crowd"]:
        thread = Thread(target=self.loop.run_forever, daemon=True)
        thread.start()
        self.run(self._connect())
        try:
            yield self
        finally:
            self.run(self._go_home())
            self.loop.call_soon_threadsafe(self.loop.stop)
            thread.join()
            self.loop.close()

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(timeout=900)

    def browser(self) -> Browser:
        return Browser(self.http, next(self.names))

    def seat(
        self, tables: int, form: Mapping[str, object], people: int = 4, *, guests: bool = False
    ) -> None:
        """Open tables, with bots in the spare seats, and return once everyone holds cards."""
        new = [CrowdTable(self, form, people) for _ in range(tables)]
        self.tables += new
        self.run(self._open(new, guests))
        self.playing += [asyncio.run_coroutine_threadsafe(t.play(), self.loop) for t in new]

    def return_to(self, sessions: Mapping[str, list[str]]) -> None:
        """Open the pages of tables that are already dealt, given each one's players' sessions."""
        new = [CrowdTable(self, LONG, len(keys)) for keys in sessions.values()]
        for table, (path, keys) in zip(new, sessions.items(), strict=True):
            table.path = path
            for person, key in zip(table.people, keys, strict=True):
                person.cookies["sessionid"] = key
        self.tables += new
        self.run(_three_at_a_time([table.watch for table in new]))
        self.playing += [asyncio.run_coroutine_threadsafe(t.play(), self.loop) for t in new]

    def have_left(self) -> bool:
        """Return whether every table has stopped playing, or raise what went wrong at one."""
        return all([one.done() and one.result() is None for one in self.playing])  # noqa: C419

    async def _open(self, tables: list["CrowdTable"], guests: bool) -> None:
        # Sign-ups are slow, so they all come before any clock starts.
        if not guests:
            await _three_at_a_time([one.sign_up for table in tables for one in table.people])
        await _three_at_a_time([table.open for table in tables])

    async def _connect(self) -> None:
        # Without a check of the certificate, which the proxy on this machine has signed itself.
        connector = aiohttp.TCPConnector(limit=0, ssl=False, family=socket.AF_INET)
        self.http = aiohttp.ClientSession(
            self.url,
            connector=connector,
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"Origin": self.url},
        )

    async def _go_home(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self.http.close()


class CrowdTable:
    """The people at one table, and what each one's page shows."""

    def __init__(self, crowd: Crowd, form: Mapping[str, object], people: int) -> None:
        self.crowd, self.form = crowd, form
        self.people = [crowd.browser() for _ in range(people)]
        self.news, self.due = asyncio.Event(), 0.0
        self.path = ""
        self.hurried = False  # and so not stopping to think

    @property
    def code(self) -> str:
        return self.path.split("/")[2]

    @property
    def version(self) -> int:
        """The version that every page has reached."""
        return min(seen.version for seen in self.pages.values())

    async def open(self) -> None:
        host, *others = self.people
        path = (await host.insist("/tables/new/", name=host.name, **self.form)).location
        for person in others:
            await person.insist(f"{path}sit/", name=person.name)
        if len(self.people) < 4:
            await host.insist(f"{path}bots/", level="strong", fill=1)
        await host.insist(f"{path}start/")
        self.path = path
        await self.watch()

    async def watch(self) -> None:
        self.pages = dict.fromkeys(self.people, Seen())
        self.watching = [asyncio.create_task(self._watch(person)) for person in self.people]
        await self._seen_by_all(1)

    async def play(self) -> None:
        while True:
            self.news.clear()
            person, seen = max(
                self.pages.items(), key=lambda p: (p[1].version, p[1].move, p[1].must_read)
            )
            if all(page.status == "finished" for page in self.pages.values()):
                for watching in self.watching:
                    watching.cancel()
                if not self.crowd.staying:
                    return
                await self.open()
            elif seen.move:
                await self._think()
                await self._move(person, seen)
            elif seen.must_read:
                answer = await person.ask(f"{self.path}ready/", {"round": seen.round}, htmx=True)
                await self._after(answer.status, seen)
            else:
                await self.news.wait()

    async def _think(self) -> None:
        """Wait for a random time, as people do, and catch up a little after a delay."""
        decided_by = time.monotonic() + self.crowd.longest_thought
        while not self.hurried and time.monotonic() < decided_by:
            now, rate = time.monotonic(), self.crowd.rate / len(self.crowd.tables)
            due = max(self.due, now - 0.5) + self.crowd.chance.expovariate(rate or 1e-9)
            # Chance has no memory, so a long wait can be drawn again, at the rate of that time.
            self.due = min(due, now + 0.5)
            await asyncio.sleep(self.due - now)
            if due == self.due and self.crowd.rate:
                return

    async def _move(self, person: Browser, seen: Seen) -> None:
        form, start = {"move": seen.move, "version": seen.version}, time.monotonic()
        self.crowd.unseen += 1
        status = (await person.ask(f"{self.path}move/", form, htmx=True)).status
        self.crowd.clicks.append(Click(self.code, seen, status, start, time.monotonic() - start))
        await self._after(status, seen)
        self.crowd.unseen -= 1
        if status == 200:
            self.crowd.delays.append(time.monotonic() - start)

    async def _after(self, status: int, seen: Seen) -> None:
        assert status in (0, 200, 409, 502, 503), f"a click was answered with {status}"
        await (self._seen_by_all(seen.version + 1) if status == 200 else asyncio.sleep(0.5))

    async def _seen_by_all(self, version: int) -> None:
        while self.version < version:
            self.news.clear()
            await self.news.wait()

    async def _watch(self, person: Browser) -> None:
        seen = Seen()
        async with aclosing(person.updates(self.path)) as updates:
            async for html in updates:
                if (seen := seen.after(html)).version > self.pages[person].version:
                    self.pages[person] = seen
                    self.news.set()
