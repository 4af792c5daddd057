"""Moves, limits and monitoring with two web processes on one Redis. The last test stops Redis."""

import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from threading import Thread

import httpx
import pytest
from redis import Redis

from accounts import limits
from games.engine.records import verify_record
from tests.games.engine.positions import dealt
from tests.goboom_site.monitoring.test_metrics import TOKEN, figures_of
from tests.rig.pages import Page
from tests.rig.services import eventually, free_port
from tests.rig.streams import Screen
from tests.rig.visitors import Visitor, two_at_a_table, updates_in


@pytest.fixture(scope="module")
def site(new_site):
    options = {"GOBOOM_LIMITS_FACTOR": "1", "GOBOOM_LOG": "json", "GOBOOM_METRICS_TOKEN": TOKEN}
    with new_site(production=True, **options) as site:
        port = free_port()
        site.spawn("second", [*site.command, "serve", "--port", str(port)], site.env)
        eventually(lambda: site.healthy(port), seconds=60)
        site.both = site.url, f"http://127.0.0.1:{port}"
        yield site


def figures(url):
    headers = {"Authorization": f"Bearer {TOKEN}"}
    return figures_of(httpx.get(f"{url}/metrics", headers=headers, trust_env=False).text)


@contextmanager
def watched(visitor, address):
    """Yield a page that a stream of changes keeps current, on a thread."""
    screen = Screen()

    def follow(lines):
        with suppress(httpx.HTTPError):
            for update in updates_in(lines):
                screen.show(update.html)

    with visitor.http.stream("GET", f"{address}stream/?changes") as response:
        assert response.headers["content-encoding"] == "gzip"
        Thread(target=follow, args=[response.iter_lines()], daemon=True).start()
        eventually(lambda: screen.html)
        yield screen


def test_with_requests_dealt_at_random_no_move_is_lost_or_doubled_and_no_region_is_stale(site):
    *people, table = two_at_a_table(site, **{"quick-hand_size": 12})
    chance, made, pool = random.Random(0), [], ThreadPoolExecutor(2)

    def send(person, url, **form):
        headers = {"X-CSRFToken": person.http.cookies["csrftoken"], "Prefer": "return=minimal"}
        return person.http.post(f"{url}{table}move/", data=form, headers=headers).status_code

    with ExitStack() as streams:
        screens = [
            (person, streams.enter_context(watched(person, url + table)))
            for person in people
            for url in site.both
        ]
        while (page := Page(screens[0][1].html)).status == "playing":
            mover, page = next(
                (one, Page(seen.html)) for one, seen in screens if Page(seen.html).moves
            )
            form = {"move": page.moves[0], "version": page.version}
            urls = chance.choices(site.both, k=chance.choice([1, 2]))  # sometimes twice at once
            answers = sorted(pool.map(partial(send, mover, **form), urls))
            assert answers == [204, 409][: len(urls)]
            made.append(page.moves[0])
            for person, screen in screens:
                fresh = person.http.get(table, headers={"HX-Request": "true"}).text
                eventually(lambda screen=screen, fresh=fresh: screen.html == fresh, seconds=1.5)
    record = people[0].http.get(f"{table}record.json").json()
    verify_record(record)
    # A run of draws and the card that ends it are one click.
    assert re.sub(r"(draw )+\w+", "draw", record["rounds"][0]["moves"]).split() == made


def test_a_process_hears_only_of_the_tables_that_it_has_viewers_for(site):
    ann, _ben, table = two_at_a_table(site)

    def listeners():
        with Redis.from_url(site.redis.url) as redis:
            return redis.pubsub_numsub(f"goboom.live table {table.split('/')[2]}")[0][1]

    with ann.stream(table):
        eventually(listeners)
        time.sleep(0.2)
        assert listeners() == 1
    eventually(lambda: listeners() == 0)


def test_a_count_holds_across_both(site):
    greedy, other = Visitor(site), Visitor(site)
    for visitor in (greedy, other):
        visitor.post("/settings/", theme="dark")
    most = limits.EXPORTS.each
    answers = [greedy.http.get(f"{site.both[n % 2]}/matches/export.csv") for n in range(most + 2)]
    assert [answer.status_code for answer in answers] == [200] * most + [429] * 2
    assert 0 < int(answers[-1].headers["Retry-After"]) <= limits.EXPORTS.seconds
    assert other.http.get("/matches/export.csv").status_code == 200


def test_open_streams_are_counted_and_limited_across_both(site):
    greedy, (first, second) = Visitor(site), site.both
    greedy.post("/settings/", theme="dark")

    def status(visitor):
        time.sleep(0.25)  # or the tries themselves would reach a limit
        with visitor.http.stream("GET", f"{second}/lobby/stream/") as response:
            return response.status_code

    with ExitStack() as held:
        for _ in range(limits.OPEN_STREAMS.each):
            held.enter_context(greedy.stream("/lobby/"))
        eventually(lambda: figures(first)["streams"] == limits.OPEN_STREAMS.each)
        eventually(lambda: status(greedy) == 429)
        assert status(Visitor(site)) == 200
    eventually(lambda: status(greedy) == 200)
    eventually(lambda: figures(first)["streams"] == 0)


def test_health_and_queue_delay_come_from_the_real_workers(site):
    eventually(lambda: site.healthy(query="?all"), seconds=60)
    assert {f'queue_delay_seconds{{queue="{one}"}}' for one in ("turns", "slow")} <= set(
        figures(site.url)
    )


def test_without_redis_moves_succeed_limits_hold_and_every_log_line_is_json(site):
    ann, ben, table = two_at_a_table(site)
    site.rig(table, dealt("JD AS", "3D TH"))
    before = figures(site.url)["moves_total"]
    site.redis.stop()
    ann.move_if_able(table)
    ben.move_if_able(site.both[1] + table)
    assert figures(site.url)["moves_total"] == before + 2
    assert ann.http.get("/healthz").json()["broker"] is False
    answers = [ann.http.get("/matches/export.csv") for _ in range(limits.EXPORTS.each + 1)]
    assert answers[-1].status_code == 429

    for name in site.processes:
        # `serve` greets its owner unless GOBOOM_PRODUCTION is set.
        logged = site.output(name).rpartition("Ctrl-C to stop.\n")[2]
        lines = logged.split("\n")[:-1]
        assert lines
        assert all({"time", "level", "message"} <= json.loads(line).keys() for line in lines)
        assert table.split("/")[2] not in logged
