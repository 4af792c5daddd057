"""Keeps tables, a page in Chromium and a tournament of bots playing through faults."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, Self

from playwright.sync_api import sync_playwright

from tests.rig.crowd import LONG, QUICK, Click, Crowd, CrowdTable
from tests.rig.faults import Fault
from tests.rig.services import chromium, eventually
from tests.rig.site import Site

CUP = {"format": "swiss", "rounds": 30, "preset": "classic", "classic-until": "rounds"}
CUP |= {"classic-rounds": 1, "classic-hand_size": 3, "name": "Sample cup"}
THE_CUP = "FROM tournaments_event WHERE name = 'Sample cup'"  # a fault may bring events of its own


class Outcome(NamedTuple):
    clicks: list[Click]  # made during the fault
    recovery: float  # seconds from its end until every page has shown a further move

    @property
    def p99(self) -> float:
        """The seconds within which 99 clicks in 100 were answered, in whatever way."""
        seconds = sorted(click.seconds for click in self.clicks)
        return seconds[math.ceil(0.99 * len(seconds)) - 1] if seconds else 0


class Drill:
    def __init__(self, site: Site, crowd: Crowd) -> None:
        self.site, self.crowd = site, crowd

    @contextmanager
    def playing(self, tables: int, clock: int, rate: float) -> Iterator[Self]:
        """Start everybody playing. When the block ends, play out every match but the long one."""
        crowd, with_bots = self.crowd, tables // 3
        # So that nobody runs out of time by themselves, and any lost turn is the site's fault.
        crowd.rate, crowd.longest_thought = rate, clock / 4
        crowd.seat(1, LONG | {"clock": clock}, guests=True)
        crowd.seat(with_bots, QUICK | {"clock": clock}, people=2, guests=True)
        crowd.seat(tables - with_bots - 1, QUICK | {"clock": clock, "rated": "on"})
        self.thinker = CrowdTable(crowd, QUICK | {"clock": 3600}, people=4)  # who never move
        crowd.run(self.thinker.open())
        # With connections and a loop of their own, or the tables would be timed waiting for those.
        with Crowd(self.site.url).present() as self.others:
            self.others.names = crowd.names
            self.others.run(self._start_the_cup(bots=max(8, tables // 2)))
            with self._a_page_of(crowd.tables[0]):
                yield self
            self._play_out(rate)

    def _play_out(self, rate: float) -> None:
        crowd = self.crowd
        crowd.staying, crowd.rate = False, 4 * rate
        crowd.playing.pop(0).cancel()
        self.site.sql("UPDATE games_match SET due_at = NULL WHERE code = %s", crowd.tables[0].code)
        ((played,),) = self.site.sql(f"SELECT round_number {THE_CUP}")
        assert played < 29, "the tournament ended before the faults did"
        self.others.run(self.organiser.insist(f"{self.cup}rounds/", rounds=played + 1))
        eventually(crowd.have_left, 180)
        eventually(lambda: self.site.sql(f"SELECT 1 {THE_CUP} AND ended_at IS NOT NULL"), 120)
        eventually(lambda: not self.site.sql("SELECT 1 FROM games_match WHERE unsettled"))

    def suffer(self, fault: Fault, seconds: float) -> Outcome:
        """Let a fault last for `seconds`, then wait until every table has gone on.

        If nobody can move meanwhile, a clock runs out a second before the fault ends.
        """
        if fault.stops_everyone:
            self._set_the_clock(seconds - 1)
        version = self._thinkers("version")
        with fault.happen():
            began = time.monotonic()
            time.sleep(seconds)
            if not fault.stops_everyone:
                eventually(lambda: any(c.at > began and c.status == 200 for c in self.crowd.clicks))
            ended = time.monotonic()
        mended = time.monotonic()
        if fault.spares_moves:  # whose work may outlast the wait
            ended = mended
        if fault.stops_everyone:
            eventually(lambda: self._thinkers("version") > version)
            assert self._thinkers("position_version") <= version, "a turn was lost to the outage"
            self._set_the_clock(3600)
        self._see_every_table_go_on()
        recovery = time.monotonic() - mended
        assert self.page.evaluate("window.unreloaded"), "the page was loaded again"
        clicks = [click for click in self.crowd.clicks if began < click.at < ended]
        return Outcome(clicks, recovery)

    def _see_every_table_go_on(self) -> None:
        def versions(column: str) -> dict[str, int]:
            return dict(self.site.sql(f"SELECT code, {column} FROM games_match"))

        before, goals = versions("version"), dict[str, int]()
        codes = {table: table.code for table in self.crowd.tables}

        def all_seen() -> bool:
            self.crowd.have_left()
            for code, version in versions("position_version").items():
                if version > before.get(code, 0):
                    goals.setdefault(code, version)
            for table, code in list(codes.items()):
                table.hurried = code not in goals
                if table.code != code or (code in goals and table.version >= goals[code]):
                    del codes[table]
                    table.hurried = False
            shown = self.page.locator("#table").get_attribute("data-version")
            return not codes and int(shown or 0) >= goals[self.crowd.tables[0].code]

        eventually(all_seen, 90)

    def _set_the_clock(self, seconds: float) -> None:
        due = f"{datetime.now(UTC) + timedelta(seconds=seconds):%F %T.%f}"
        self.site.sql("UPDATE games_match SET due_at = %s WHERE code = %s", due, self.thinker.code)

    def _thinkers(self, column: str) -> int:
        query = f"SELECT {column} FROM games_match WHERE code = %s"
        return int(self.site.sql(query, self.thinker.code)[0][0])

    async def _start_the_cup(self, bots: int) -> None:
        self.organiser = self.others.browser()
        await self.organiser.sign_up()
        self.club = (await self.organiser.insist("/clubs/new/", name="Sample club")).location
        self.cup = (await self.organiser.insist(f"{self.club}events/new/", **CUP)).location
        await self.organiser.insist(f"{self.cup}bots/", number=bots, level="tips")
        await self.organiser.insist(f"{self.cup}start/")

    @contextmanager
    def _a_page_of(self, table: CrowdTable) -> Iterator[None]:
        """Open the table in Chromium, as a second tab of somebody who sits there."""
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium())
            context = browser.new_context(ignore_https_errors=True, reduced_motion="reduce")
            session = table.people[0].cookies["sessionid"]
            context.add_cookies([{"name": "sessionid", "value": session, "url": self.site.url}])
            self.page = context.new_page()
            self.page.goto(self.site.url + table.path)
            self.page.evaluate("window.unreloaded = true")
            yield
