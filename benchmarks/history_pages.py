"""The history, profile and leaderboard pages on PostgreSQL, at 10,000 matches and at 100,000.

DATABASE_URL names a server, on which this makes and then drops a database of its own.
"""

import os
import sys
import tempfile
import time
from statistics import median

import django

SIZES = [10_000, 100_000]
REQUESTS = 21


def pages() -> dict[str, tuple[str, bool]]:
    """Each address, and whether the keen player asks for it or a stranger."""
    from django.utils import timezone

    from games.models import Result
    from games.ratings.boards import Board
    from games.ratings.ledger import month_of

    own = Result.objects.filter(player__username="sample0", public=True).order_by("finished_at")
    deep, today = own[30].match.code, timezone.now().date()
    half = own[own.count() // 2].finished_at.date()
    last_page = Board("classic", "").ranked().count() // 50 + 1
    return {
        "history": ("/matches/", True),
        "history, last pages": (f"/matches/?before={deep}", True),
        "history, for a stranger": ("/players/sample0/matches/", False),
        "history, filtered": ("/matches/?game=duel&result=won&kind=rated", True),
        "history, one opponent": ("/matches/?opponent=sample1", True),
        "the site's history": ("/history/", False),
        "the site's, last pages": (f"/history/?before={deep}", False),
        "profile": ("/matches/statistics/", True),
        "profile, for a stranger": ("/players/sample0/", False),
        "profile, head to head": ("/matches/statistics/?opponent=sample1", True),
        "profile, two periods": (
            f"/matches/statistics/?since={half}&until={today}&versus_until={half}",
            True,
        ),
        "leaderboard": ("/leaderboards/classic/", True),
        "leaderboard, last page": (f"/leaderboards/classic/?page={last_page}", True),
        "leaderboard, month": (f"/leaderboards/classic/{month_of(timezone.now())}/", True),
        "the site's statistics": ("/statistics/", False),
    }


def measure() -> dict[str, float]:
    from django.db import connection
    from django.test import Client

    from accounts.models import Player

    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, on a site that grew slowly
    clients = {keen: Client(headers={"Host": "localhost"}) for keen in (True, False)}
    for keen, client in clients.items():
        client.force_login(Player.objects.get(username="sample0" if keen else "sample2"))
    took = {}
    for name, (address, keen) in pages().items():
        times = []
        for _ in range(REQUESTS):
            start = time.perf_counter()
            status = clients[keen].get(address).status_code
            times.append(1000 * (time.perf_counter() - start))
            assert status == 200, address
        took[name] = median(times)
    return took


def main() -> None:
    from django.db import connection

    from benchmarks.big_site import BigSite

    name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        site, runs = BigSite(SIZES[-1]), []
        for size in SIZES:
            site.grow_to(size)
            runs.append(measure())
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)
    print(f"{'median ms':26}{SIZES[0]:8,}{SIZES[1]:9,}   ratio")
    for page, small in runs[0].items():
        print(f"{page:26}{small:8.1f}{runs[1][page]:9.1f}{runs[1][page] / small:8.2f}")


if __name__ == "__main__":
    if "DATABASE_URL" not in os.environ:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(GOBOOM_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="goboom_site.settings")
        django.setup()
        main()
