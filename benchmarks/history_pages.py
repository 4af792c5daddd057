"""The history, profile and leaderboard pages on PostgreSQL, at 10,000 matches and at a million.

DATABASE_URL names a server, on which this makes and then drops two databases of its own.
"""

import os
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from statistics import median

import django
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

SIZES = [10_000, 1_000_000]
REQUESTS = 21


def pages() -> dict[str, tuple[str, bool]]:
    """Each address, and whether the keen player asks for it or a stranger."""
    from django.utils import timezone

    from games.models import Result
    from games.ratings.leaderboards import Leaderboard
    from games.ratings.ledger import month_of

    own = Result.objects.filter(player__username="sample0", public=True).order_by("finished_at")
    deep, today = own[30].match.code, timezone.now().date()
    half = own[own.count() // 2].finished_at.date()
    last_page = Leaderboard("classic", "").ranked().count() // 50 + 1
    return {
        "for scale: the rules": ("/rules/classic/", True),
        "history": ("/matches/", True),
        "history, last pages": (f"/matches/?before={deep}", True),
        "history, for a stranger": ("/players/sample0/matches/", False),
        "the same, last pages": (f"/players/sample0/matches/?before={deep}", False),
        "history, filtered": ("/matches/?game=duel&result=won&kind=rated", True),
        "history, one opponent": ("/matches/?opponent=sample1", True),
        "the site's history": ("/history/", False),
        "the site's, last pages": (f"/history/?before={deep}", False),
        "profile": ("/matches/statistics/", True),
        "profile, for a stranger": ("/players/sample0/", False),
        "profile, head to head": ("/matches/statistics/?opponent=sample1", True),
        "head to head, for a stranger": ("/players/sample0/?opponent=sample1", False),
        "head to head, seldom met": ("/matches/statistics/?opponent=sample2", True),
        "another's profile": ("/players/sample2/", True),
        "the rival's profile": ("/players/sample1/", True),
        "profile, one game": ("/matches/statistics/?game=duel", True),
        "profile, two periods": (
            f"/matches/statistics/?since={half}&until={today}&versus_until={half}",
            True,
        ),
        "leaderboard": ("/leaderboards/classic/", True),
        "leaderboard, middle page": (f"/leaderboards/classic/?page={last_page // 2 + 1}", True),
        "leaderboard, last page": (f"/leaderboards/classic/?page={last_page}", True),
        "leaderboard, month": (f"/leaderboards/classic/{month_of(timezone.now())}/", True),
        "the site's statistics": ("/statistics/", False),
    }


def measure(databases: Sequence[BaseDatabaseWrapper]) -> None:
    """The databases take turns, request by request, so that a busy moment slows both alike."""
    from django.test import Client

    from accounts.models import Player

    visits = []
    for database in databases:
        connections["default"] = database
        clients = {keen: Client(headers={"Host": "localhost"}) for keen in (True, False)}
        for keen, client in clients.items():
            client.force_login(Player.objects.get(username="sample0" if keen else "sample2"))
        visits.append(
            {name: partial(clients[keen].get, at) for name, (at, keen) in pages().items()}
        )

    print(f"{'median ms':30}{SIZES[0]:8,}{SIZES[1]:11,}   ratio")
    for name in visits[0]:
        times: list[list[float]] = [[] for _ in databases]
        for _ in range(REQUESTS):
            for database, visit, took in zip(databases, visits, times, strict=True):
                connections["default"], start = database, time.perf_counter()
                assert visit[name]().status_code == 200, name
                took.append(1000 * (time.perf_counter() - start))
        small, big = map(median, times)
        print(f"{name:30}{small:8.1f}{big:11.1f}{big / small:8.2f}")


def main() -> None:
    from benchmarks.big_site import fill

    big = connections["default"]
    name = big.settings_dict["NAME"]
    big.creation.create_test_db(verbosity=0, serialize=False)
    small = big.copy()
    big.creation.clone_test_db("small", verbosity=0)
    small.settings_dict = big.creation.get_test_db_clone_settings("small")
    try:
        for database, size in zip([small, big], SIZES, strict=True):
            connections["default"] = database
            fill(size)
        measure([small, big])
    finally:
        small.close()
        big.creation.destroy_test_db(verbosity=0, suffix="small")
        big.creation.destroy_test_db(name, verbosity=0)


if __name__ == "__main__":
    if "DATABASE_URL" not in os.environ:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(GOBOOM_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="goboom_site.settings")
        django.setup()
        main()
