"""Heavy or broken use of one part of a site, which must not slow the moves at other tables.

Each is a context manager that takes the drill. It prepares and starts its work before it yields,
and waits for that and checks it afterwards. Moves are timed from the yield to the end.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial

from tests.rig.browsers import PASSWORD, Answer
from tests.rig.crowd import QUICK, CrowdTable
from tests.rig.drill import Drill
from tests.rig.faults import Fault
from tests.rig.services import eventually

CLASS_SIZE, READERS = 30, 100


def load(name: str, happen: Callable[[Drill], AbstractContextManager[None]], drill: Drill) -> Fault:
    """Return a fault beside which the other tables' moves must stay prompt."""
    return Fault(name, partial(happen, drill), spares_moves=True)


def of_drill(drill: Drill) -> list[Fault]:
    return [
        load("nothing, for comparison", lambda drill: nullcontext(), drill),
        load("a flood of pages", _flooded, drill),
        load("a class signs up", _signing_up, drill),
        load("a class signs in", _signing_in, drill),
        load("sign-in cards for a class", _making_cards, drill),
        load("a damaged table", _damaged, drill),
    ]


@contextmanager
def at_once(drill: Drill, requests: Iterable[Awaitable[Answer]], status: int) -> Iterator[None]:
    """Send all these requests as the block starts, and see after it that each got `status`."""

    async def together() -> list[Answer]:
        return await asyncio.gather(*requests)

    answers = asyncio.run_coroutine_threadsafe(together(), drill.others.loop)
    yield
    statuses = [answer.status for answer in answers.result()]
    assert set(statuses) == {status}, statuses


@contextmanager
def _flooded(drill: Drill) -> Iterator[None]:
    """Ask for the tournament's page without pause, then leave with every request unanswered."""
    statuses = []

    async def read() -> None:
        while True:
            statuses.append((await drill.organiser.ask(drill.cup)).status)

    readers = [asyncio.run_coroutine_threadsafe(read(), drill.others.loop) for _ in range(READERS)]
    yield
    eventually(lambda: 200 in statuses)
    for reader in readers:
        reader.cancel()
    assert set(statuses) <= {200, 503}, set(statuses)


def _signing_up(drill: Drill) -> AbstractContextManager[None]:
    pupils = [drill.others.browser() for _ in range(CLASS_SIZE)]
    form = {"password1": PASSWORD, "password2": PASSWORD}
    return at_once(
        drill, [one.ask("/sign-up/", form | {"username": one.name}) for one in pupils], 302
    )


def _signing_in(drill: Drill) -> AbstractContextManager[None]:
    form = {"username": drill.organiser.name, "password": PASSWORD}
    pupils = [drill.others.browser() for _ in range(CLASS_SIZE)]
    return at_once(drill, [one.ask("/sign-in/", form) for one in pupils], 302)


def _making_cards(drill: Drill) -> AbstractContextManager[None]:
    code = f"""
from tournaments.models import Club, Person
club = Club.objects.get(code={drill.club.split("/")[2]!r})
pupils = [Person(club=club, name=f"Sample Pupil{{n}}") for n in range({CLASS_SIZE})]
print([pupil.pk for pupil in Person.objects.add_to_roster(club, pupils)])
"""
    ids = json.loads(drill.site.goboom("shell", "--no-imports", "-c", code).stdout)
    return at_once(drill, [drill.organiser.ask(f"{drill.club}roster/cards/", {"ids": ids})], 200)


@contextmanager
def _damaged(drill: Drill) -> Iterator[None]:
    """Spoil the cards of a table whose step is due, and see it reported until they are mended."""
    site, table = drill.site, CrowdTable(drill.others, QUICK | {"clock": 3600}, people=1)
    drill.others.run(table.open())
    for watching in table.watching:
        drill.others.loop.call_soon_threadsafe(watching.cancel)
    change = (
        "UPDATE games_match SET version = version + 1, snapshot = %s, due_at = {} WHERE code = %s"
    )
    ((cards,),) = site.sql(
        "SELECT CAST(snapshot AS text) FROM games_match WHERE code = %s", table.code
    )
    site.sql(change.format("created_at"), "{}", table.code)
    yield
    (host,) = table.people
    eventually(lambda: drill.others.run(host.ask("/healthz?all")).status == 503)
    assert drill.others.run(host.ask("/")).status == 200
    site.sql(change.format("NULL"), cards, table.code)
    eventually(lambda: drill.others.run(host.ask("/healthz?all")).status == 200)
