"""How long a person's move takes on the embedded server while bots and the coach are at work."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import timedelta
from statistics import quantiles

import django
import httpx

MOVES, TABLES = 400, 10


def time_moves(site: str) -> str:
    from django.test import Client

    from accounts.models import Player
    from games.models import Match, Move
    from games.tables import opening, seating

    players = [Player.objects.get_or_create(username=f"sample-{n}")[0] for n in range(2)]
    browsers = []
    for player in players:
        (client := Client()).force_login(player)
        cookies = {"sessionid": client.cookies["sessionid"].value, "csrftoken": "x" * 32}
        headers = {"HX-Request": "true", "X-CSRFToken": cookies["csrftoken"]}
        browsers += [httpx.Client(base_url=site, cookies=cookies, headers=headers, trust_env=False)]
    match, times, began = None, [], time.monotonic()
    by_bots = Move.objects.exclude(bot="")
    before = by_bots.count()
    for _ in range(MOVES):
        if match is None or match.state.turn is None:
            code = opening.open_table(players[0], {"game": "classic", "rounds": 1}, 2).code
            seating.sit(code, players[1])
            match = seating.start(code, players[0])
        turn, start = match.state.turn or 0, time.perf_counter()
        move = {"move": match.view_from(turn).legal[0], "version": match.version}
        browsers[turn].post(f"{match.get_absolute_url()}move/", data=move).raise_for_status()
        times += [1000 * (time.perf_counter() - start)]
        time.sleep(0.03)
        match = Match.objects.get(pk=match.pk)
    cuts, rate = quantiles(times, n=100), (by_bots.count() - before) / (time.monotonic() - began)
    return f"p50 {cuts[49]:5.1f} ms, p99 {cuts[98]:5.1f} ms, beside {rate:.0f} bot moves a second"


def main(site: str) -> None:
    from games.models import Match, Review, RoundReview
    from games.tables import assigned

    print(f"{'Alone':28}{time_moves(site)}")
    for level in ("tips", "master"):
        bots = [[assigned.Occupant(None, level, f"Bot {n}") for n in range(4)]] * TABLES
        options, grace = {"game": "classic", "rounds": 48}, timedelta()
        assigned.open_tables(bots, options, grace, public=False, rated=False)
        time.sleep(4)
        print(f"{f'{TABLES} tables of {level}':28}{time_moves(site)}")
        if level == "tips":
            Match.objects.filter(kind="tournament").update(due_at=None)
    Review.objects.bulk_create(Review(match=one) for one in Match.objects.filter(status="finished"))
    while not RoundReview.objects.exists():
        time.sleep(0.2)
    print(f"{'The same, during reviews':28}{time_moves(site)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in ("DATABASE_URL", "REDIS_URL", "GOBOOM_PACE"):
            os.environ.pop(name, None)
        os.environ.update(GOBOOM_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="goboom_site.settings")
        os.environ["GOBOOM_LIMITS_FACTOR"] = "100"  # two people here move faster than any can
        django.setup()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        command = [sys.executable, "manage.py", "serve", "--port", str(port)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            try:
                while server.poll() is None:
                    with suppress(httpx.TransportError):
                        httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False, timeout=60)
                        break
                    time.sleep(0.2)
                main(f"http://127.0.0.1:{port}")
            finally:
                server.terminate()
