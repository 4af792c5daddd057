"""Limits and monitoring with two web processes on one Redis. The last test stops Redis."""

import json
import time
from contextlib import ExitStack

import httpx
import pytest

from accounts import limits
from tests.games.engine.positions import dealt
from tests.goboom_site.monitoring.test_metrics import TOKEN, figures_of
from tests.rig.services import eventually, free_port
from tests.rig.visitors import Visitor, two_at_a_table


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
