"""People at tables of four on one web process: what a move costs, and how many it carries."""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import quantiles

import psutil

from tests.rig.crowd import LONG, QUICK, Crowd
from tests.rig.services import PostgreSQL, Redis, eventually
from tests.rig.site import Site

RATE, BURSTS, PATTERNS = 100, 5, 10
EASY = 40  # a rate that a slow machine keeps up with
HISTORY = ("match", "seat", "round", "move", "scoredcard", "result")


@contextmanager
def a_site(size: str) -> Iterator[tuple[Site, Crowd]]:
    with ExitStack() as running:
        settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.yardstick", "GOBOOM_LOG": "json"}
        if size == "production":
            database = running.enter_context(PostgreSQL(durable=True).running()).new_database()
            redis = running.enter_context(Redis().running())
            settings |= {"DATABASE_URL": database, "REDIS_URL": redis.url}
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        site = running.enter_context(Site(folder, 1, **settings))
        eventually(lambda: site.healthy(query="?all"), 60)
        yield site, running.enter_context(Crowd(site.url).present())


def cpu(site: Site) -> float:
    """Of the web process, the worker and beat, with all their children."""
    total = 0.0
    for process in (one for name in site.processes for one in site.family(name)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def play(crowd: Crowd, rate: float, seconds: float) -> list[float]:
    crowd.delays, crowd.rate = [], rate
    time.sleep(seconds)
    crowd.rate = 0
    eventually(lambda: not crowd.unseen)
    assert not crowd.have_left()
    return crowd.delays


async def look(crowd: Crowd, views: int, rate: float) -> None:
    """At empty views, spaced out as the moves are."""
    asked = []
    for _ in range(views):
        person = crowd.chance.choice(crowd.tables[0].people)
        asked.append(asyncio.create_task(person.ask("/empty/")))
        await asyncio.sleep(crowd.chance.expovariate(rate))
    assert {answer.status for answer in await asyncio.gather(*asked)} == {200}


def cost(site: Site, crowd: Crowd, rate: int) -> str:
    """In turns, since a machine's speed drifts. What an idle site uses counts for neither."""
    spent = {step: [0.0, 0.0, 0] for step in ("idle", "view", "move")}
    for step in list(spent) * BURSTS:
        before, start, done = cpu(site), time.monotonic(), 3 * rate
        if step == "move":
            done = len(play(crowd, rate, 4))
        elif step == "view":
            crowd.run(look(crowd, done, rate))
        else:
            time.sleep(1)
        now = cpu(site) - before, time.monotonic() - start, done
        spent[step] = [total + more for total, more in zip(spent[step], now, strict=True)]
    idle = spent["idle"][0] / spent["idle"][1]
    view, move = (
        1000 * (used - idle * seconds) / done for used, seconds, done in list(spent.values())[1:]
    )
    return f"move {move:.2f} ms, view {view:.2f} ms: {move / view:.2f} times. Idle {idle:.1%}"


def latency(crowd: Crowd, rate: float, seconds: float) -> float:
    start = time.monotonic()
    delays = play(crowd, rate, seconds)
    cuts, made = quantiles(delays, n=100), len(delays) / (time.monotonic() - start)
    p50, p99 = 1000 * cuts[49], 1000 * cuts[98]
    print(f"  Asked for {rate:3} moves a second, made {made:3.0f}: p50 {p50:.0f}, p99 {p99:.0f} ms")
    return made


def copy_history(site: Site, first: int, last: int) -> None:
    """Copies of the finished matches, with their moves. Ids below zero stay out of the way."""
    ids = ("id", "match_id", "seat_id", "round_id")
    for table in (f"games_{name}" for name in HISTORY):
        about = "SELECT name FROM pragma_table_info(%s)"
        if "DATABASE_URL" in site.env:
            about = "SELECT column_name FROM information_schema.columns WHERE table_name = %s"
        columns = [name for (name,) in site.sql(about, table)]
        new = {name: f"{name} - 10000 * n" for name in ids}
        new |= dict.fromkeys(("code", "seed"), "id || '-' || n")
        key = "id" if "id" in columns else "seat_id"
        if first == 1:
            site.sql(f"CREATE TABLE pattern_{table} AS SELECT * FROM {table}")
        site.sql(
            f"WITH RECURSIVE copies(n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM copies"
            f" WHERE n < {last}) INSERT INTO {table} ({_listed(columns)})"
            f" SELECT {', '.join(new.get(name, _listed([name])) for name in columns)}"
            f" FROM copies, pattern_{table} ORDER BY n DESC, {key}"
        )
    site.sql("ANALYZE")


def _listed(columns: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def moves(site: Site, crowd: Crowd) -> None:
    with Crowd(site.url).present() as earlier:
        earlier.rate, earlier.staying = 200, False
        earlier.seat(PATTERNS, QUICK, guests=True)
        eventually(earlier.have_left, 120)
    for tables, copies in ((25, range(1, 201)), (250, range(201, 2001))):
        copy_history(site, copies[0], copies[-1])
        # Sign-ups are slow on purpose, and a guest's move is the same work.
        crowd.seat(tables - len(crowd.tables), LONG, guests=tables > 25)
        play(crowd, RATE, 15)
        print(f"{tables} tables, {PATTERNS * copies[-1]} past matches")
        for rate in (EASY, RATE):
            print(f"  Asked at {rate} a second: {cost(site, crowd, rate)}")
        saturate(crowd)


def saturate(crowd: Crowd) -> None:
    for rate in range(20, 10 * RATE, 20):
        made = latency(crowd, rate, 10)
        if rate >= RATE and made < 0.85 * rate:
            break


def holdings(site: Site, crowd: Crowd) -> str:
    web = site.family("serve")[0]
    files = [file for file in web.open_files() if file.path.endswith(".sqlite3")]
    outward = [c for c in web.net_connections() if c.laddr and c.laddr.port != site.port]
    return (
        f"{4 * len(crowd.tables):5} streams: {web.memory_info().rss / 1e6:.0f} MB,"
        f" {web.num_threads()} threads, {len(files) + len(outward)} connections"
    )


def streams(site: Site, crowd: Crowd, minutes: int) -> None:
    for tables in (13, 1250):
        crowd.seat(tables - len(crowd.tables), LONG, guests=True)
        latency(crowd, EASY, 10)
        print(holdings(site, crowd))
    for minute in range(1, minutes + 1):
        latency(crowd, EASY, 60)
        print(f"Minute {minute:2}, {holdings(site, crowd)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["moves", "streams"])
    parser.add_argument("size", choices=["production", "embedded"])
    parser.add_argument("--minutes", type=int, default=10, help="for which to hold the streams")
    given = parser.parse_args()
    with a_site(given.size) as (site, crowd):
        if given.what == "moves":
            moves(site, crowd)
        else:
            streams(site, crowd, given.minutes)


if __name__ == "__main__":
    main()
