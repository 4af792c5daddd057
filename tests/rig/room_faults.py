"""The largest event in a room, whose work must not slow the moves at other tables.

Each fault is a context manager, as in `loads`, and prints what it cost the site.
"""

import asyncio
import json
import re
import time
from collections.abc import Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

import psutil

from tests.rig.browsers import TICK, TROUBLE
from tests.rig.drill import THE_CUP, Drill
from tests.rig.faults import Fault
from tests.rig.loads import at_once, load
from tests.rig.services import eventually

ENTRANTS, SIGNED_IN, ROUNDS_PLAYED = 512, 200, 3
BETWEEN_RESULTS = 2  # seconds, so that a round's 128 tables finish within about four minutes
PAIRING_ARGUMENTS = ["games.bots.child_process", "10", "1000"]  # its niceness and megabytes

NEW_EVENT = """
from tournaments.models import Club, Entrant, Person
club = Club.objects.get(code={club!r})
event = club.events.create(name="Sample night", in_room=True, options={{"game": "classic"}},
    round_minutes=30, table_size={table_size}, rounds={rounds})
people = [Person(name=f"Sample {{event.pk}}-{{n}}") for n in range({entrants})]
Entrant.objects.bulk_create(Entrant(event=event, person=person, checked_in=True)
    for person in Person.objects.add_to_roster(club, people))
print(event.pk)
"""
NEW_SESSIONS = """
import json
from django.test import Client
from accounts.models import Player
clients = [Client() for _ in range({count})]
for n, client in enumerate(clients):
    client.force_login(Player.objects.create(username=f"onlooker{{n}}"))
print(json.dumps([client.cookies["sessionid"].value for client in clients]))
"""


def of_drill(drill: Drill) -> list[Fault]:
    return [
        load("room: 512 phones with streams", _phones, drill),
        load("room: 512 phones that poll", _polling_phones, drill),
        load("room: 200 signed in at the projector", _projectors, drill),
        load("room: four print runs of links", _printing, drill),
        load("room: a slow pairing", _pairing, drill),
    ]


class Room:
    """An event of 512 in the drill's club, and the pages that are open on it."""

    def __init__(self, drill: Drill, table_size: int = 4, rounds: int = 6) -> None:
        self.drill, self.sql = drill, drill.site.sql
        club = drill.club.split("/")[2]
        self.id = _shell(
            drill,
            NEW_EVENT.format(club=club, table_size=table_size, rounds=rounds, entrants=ENTRANTS),
        )
        self.path = f"/events/{self.column('code')}/"
        self.versions: dict[int, int] = {}  # that each open page has reached

    def column(self, name: str) -> Any:
        return self.sql(f"SELECT {name} FROM tournaments_event WHERE id = %s", self.id)[0][0]

    def press(self, button: str, **form: object) -> None:
        self.drill.others.run(self.drill.organiser.insist(f"{self.path}{button}/", **form))

    def drafts(self) -> list[int]:
        query = "SELECT id FROM tournaments_table WHERE event_id = %s AND NOT published ORDER BY id"
        return [pk for (pk,) in self.sql(query, self.id)]

    def play_some_rounds(self) -> list[int]:
        """Fill in the first rounds, publish the next, and return its tables."""
        self.press("start")
        for _ in range(ROUNDS_PLAYED):
            eventually(self.drafts, 60)
            self.sql(
                "UPDATE tournaments_chair SET place = number + 1 WHERE table_id IN"
                " (SELECT id FROM tournaments_table WHERE event_id = %s)",
                self.id,
            )
            self.sql(
                "UPDATE tournaments_table SET published = true, outcome = 'awarded'"
                " WHERE event_id = %s",
                self.id,
            )
            self.press("rounds", rounds=6)  # any change makes it due
        eventually(self.drafts, 60)
        tables = self.drafts()
        self.press("publish", id=tables[0])
        return tables

    def seats(self) -> list[str]:
        keys = self.sql("SELECT key FROM tournaments_entrant WHERE event_id = %s", self.id)
        return [f"/seat/{key}/" for (key,) in keys]

    async def send_results(self, tables: Sequence[int]) -> None:
        query = "SELECT entrant_id, number FROM tournaments_chair WHERE table_id = %s"
        for table in tables[:-1]:
            seated = await asyncio.to_thread(self.sql, query, table)
            places = {f"place-{entrant}": number + 1 for entrant, number in seated}
            await self.drill.organiser.insist(f"{self.path}tables/{table}/award/", **places)
            await asyncio.sleep(BETWEEN_RESULTS)

    async def keep_open(self, number: int, path: str, session: str, stream: bool) -> None:
        """Follow a page as `live.js` does: by its stream, or else by a poll at each tick."""
        http, headers = (
            self.drill.others.http,
            {"Cookie": f"sessionid={session}"} if session else {},
        )
        await asyncio.sleep(TICK * number / ENTRANTS)
        while True:
            with suppress(*TROUBLE):
                if stream:
                    async with http.get(f"{path}stream/?changes", headers=headers) as events:
                        async for piece in events.content.iter_any():
                            self._note(number, piece)
                async with http.get(path, headers=headers | {"HX-Request": "true"}) as answer:
                    self._note(number, await answer.read())
            await asyncio.sleep(TICK)

    def _note(self, number: int, html: bytes) -> None:
        for version in re.findall(rb'data-version="(\d+)"', html):
            self.versions[number] = int(version)

    @contextmanager
    def watched(self, pages: Sequence[tuple[str, str]], *, stream: bool = True) -> Iterator[None]:
        """Open pages, each with any session, while results come in. All must show the last."""
        tables = self.play_some_rounds()
        opened = [self.keep_open(n, *page, stream) for n, page in enumerate(pages)]
        with _costed(self.drill), self._running(opened):
            with self._running([self.send_results(tables)]):
                yield
            last, since = self.column("version"), time.monotonic()
            eventually(lambda: sum(one >= last for one in self.versions.values()) == len(pages), 30)
            print(f"  every page had the last result {time.monotonic() - since:.1f} s later")

    @contextmanager
    def _running(self, jobs: Sequence[Coroutine[Any, Any, None]]) -> Iterator[None]:
        futures = [asyncio.run_coroutine_threadsafe(job, self.drill.others.loop) for job in jobs]
        try:
            yield
        finally:
            for future in futures:
                if not future.cancel():
                    future.result()


@contextmanager
def _phones(drill: Drill, *, stream: bool = True) -> Iterator[None]:
    room = Room(drill)
    with room.watched([(path, "") for path in room.seats()], stream=stream):
        yield


def _polling_phones(drill: Drill) -> AbstractContextManager[None]:
    return _phones(drill, stream=False)


@contextmanager
def _projectors(drill: Drill) -> Iterator[None]:
    room, sessions = Room(drill), _shell(drill, NEW_SESSIONS.format(count=SIGNED_IN))
    path = f"{room.path}room/{room.column('room_key')}/"
    with room.watched([(path, session) for session in sessions]):
        yield


@contextmanager
def _printing(drill: Drill) -> Iterator[None]:
    address = f"{Room(drill).path}print/links/"
    with _costed(drill), at_once(drill, [drill.organiser.ask(address) for _ in range(4)], 200):
        yield


@contextmanager
def _pairing(drill: Drill) -> Iterator[None]:
    """Start a mixer of 30 rounds at tables of 12, and see one process pair it."""
    room, children = Room(drill, table_size=12, rounds=30), set[int]()

    def is_paired() -> bool:
        for process in _processes(drill):
            with suppress(psutil.NoSuchProcess):
                if process.cmdline()[-3:] == PAIRING_ARGUMENTS:
                    children.add(process.pid)
        return bool(room.drafts())

    # The drill's own tournament is paired in child processes too.
    drill.others.run(drill.organiser.insist(f"{drill.cup}pause/"))
    eventually(lambda: drill.site.sql(f"SELECT 1 {THE_CUP} AND pairing_until IS NULL"))
    with _costed(drill), ThreadPoolExecutor(1) as watcher:
        room.press("start")
        paired = watcher.submit(eventually, is_paired, 150)
        yield
        paired.result()
    drill.others.run(drill.organiser.insist(f"{drill.cup}resume/"))
    assert len(children) == 1, f"{len(children)} processes paired it"


@contextmanager
def _costed(drill: Drill) -> Iterator[None]:
    """Print the CPU that the site's own processes used during the block, the tables' included."""

    def used() -> float:
        seconds = 0.0
        for process in _processes(drill):
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])
        return seconds

    before, since = used(), time.monotonic()
    yield
    print(f"  {used() - before:.1f} s of CPU in {time.monotonic() - since:.0f} s")


def _processes(drill: Drill) -> list[psutil.Process]:
    return [process for name in drill.site.processes for process in drill.site.family(name)]


def _shell(drill: Drill, code: str) -> Any:
    result = drill.site.goboom("shell", "--no-imports", "-c", code)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)
