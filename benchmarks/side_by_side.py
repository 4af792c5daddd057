"""A stored move with four viewers, here and on boardgame.io, on one PostgreSQL in one run.

It needs Node, and `npm install` in `benchmarks/peer/`.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles

import httpx
import psutil

from tests.rig.services import PostgreSQL, Redis, eventually, free_port
from tests.rig.site import Site

PEER = Path(__file__).with_name("peer")
SECONDS = 5  # for one burst. The sites take turns, since a machine's speed drifts


@dataclass
class Played:
    """What some bursts of moves on one site came to."""

    delays: list[float] = field(default_factory=list)  # in ms, from the click to the last viewer
    cpu: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    seconds: float = 0
    bytes: int = 0

    def cost(self, idle: "Played", part: str) -> float:
        """Return a part's CPU time for one move in ms, less what it would have used at rest."""
        resting = idle.cpu[part] * self.seconds / idle.seconds
        return 1000 * (self.cpu[part] - resting) / len(self.delays)

    def percentile(self, which: int) -> float:
        return quantiles(self.delays, n=100)[which - 1]


def cpu_of(pids: Iterable[int]) -> float:
    """Return the CPU seconds of these processes and all their children."""
    total = 0.0
    for parent in map(psutil.Process, pids):
        for process in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
    return total


def node(running: ExitStack, *arguments: object) -> "subprocess.Popen[str]":
    command, pipe = ["node", *map(str, arguments)], subprocess.PIPE
    process = running.enter_context(
        subprocess.Popen(command, cwd=PEER, stdin=pipe, stdout=pipe, text=True)
    )
    running.callback(process.kill)
    return process


def answers(port: int) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/games", trust_env=False).is_success
    return False


def start(running: ExitStack, webs: int) -> Callable[[Played, str, int], None]:
    """Start both sites and their players. Return a function that adds one burst to a `Played`."""
    database = running.enter_context(PostgreSQL(durable=True).running())
    redis = running.enter_context(Redis().running())
    folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
    settings = {"DATABASE_URL": database.new_database(), "REDIS_URL": redis.url}
    site = running.enter_context(Site(folder, 1, GOBOOM_LOG="json", **settings))
    ports = [site.port, *(free_port() for _ in range(webs - 1))]
    for port in ports[1:]:
        site.spawn(f"web-{port}", [*site.command, "serve", "--port", str(port)], site.env)
    eventually(lambda: all(site.healthy(port, "?all") for port in ports), 60)
    peer = node(running, "server.js", peer_port := free_port(), database.new_database())
    eventually(lambda: answers(peer_port), 60)
    client = node(running, "client.js", ",".join(map(str, ports)), peer_port)
    parts = {
        "ours": [one.pid for one in site.processes.values()],
        "peer": [peer.pid],
        "PostgreSQL": [database.process.pid],
        "Redis": [redis.process.pid],
    }

    def ask(line: str) -> str:
        assert client.stdin
        assert client.stdout
        if line:
            print(line, file=client.stdin, flush=True)
        return client.stdout.readline() or sys.exit("The client has stopped.")

    def burst(played: Played, name: str, rate: int) -> None:
        before, began = {part: cpu_of(pids) for part, pids in parts.items()}, time.monotonic()
        if name:
            result = json.loads(ask(f"{name} {rate} {SECONDS}"))
            played.delays += result["delays"]
            played.bytes += result["bytes"]
        else:
            time.sleep(SECONDS)
        played.seconds += time.monotonic() - began
        for part, pids in parts.items():
            played.cpu[part] += cpu_of(pids) - before[part]

    ask("")  # until every table is dealt
    return burst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rates", type=int, nargs="+", default=[40, 100], help="moves a second")
    parser.add_argument("--bursts", type=int, default=8, help="for each site and rate")
    parser.add_argument("--webs", type=int, default=1, help="processes, asked at random")
    given = parser.parse_args()
    if not (PEER / "node_modules").is_dir():
        sys.exit(f"First run 'npm install' in {PEER}.")
    with ExitStack() as running:
        burst = start(running, given.webs)
        for name in ("ours", "peer") * 2:  # to warm up, and to spread the ends of rounds
            burst(Played(), name, 0)
        idle = Played()
        for _ in range(2):
            burst(idle, "", 0)
        print(f"At rest, our processes use {idle.cpu['ours'] / idle.seconds:.1%} of a core.")
        for rate in given.rates:
            played = {"ours": Played(), "peer": Played()}
            for name in list(played) * given.bursts:
                burst(played[name], name, rate)
            report(rate, played, idle)


def report(rate: int, played: dict[str, Played], idle: Played) -> None:
    print(f"Asked for {rate} moves a second:")
    totals = {}
    for name, one in played.items():
        parts = [name, "PostgreSQL", *(["Redis"] if name == "ours" else [])]
        costs = [one.cost(idle, part) for part in parts]
        totals[name], moves = sum(costs), len(one.delays)
        print(
            f"  {name}: made {moves / one.seconds:.0f};"
            f" CPU {totals[name]:.1f} ms ({' + '.join(f'{cost:.1f}' for cost in costs)});"
            f" p50 {one.percentile(50):.1f} ms, p99 {one.percentile(99):.0f} ms;"
            f" {one.bytes / moves / 4 / 1000:.2f} KB a viewer"
        )
    ours, peer = played.values()
    cpu, p50 = totals["ours"] / totals["peer"], ours.percentile(50) / peer.percentile(50)
    print(f"  Ours over the peer's: CPU {cpu:.2f}, p50 {p50:.2f}")


if __name__ == "__main__":
    main()
