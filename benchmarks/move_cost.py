"""Where the CPU of one move goes at a table of four people, against an empty signed-in view."""

import os
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.http import HttpRequest, HttpResponse
from django.urls import path

MOVES = 1000

spent = Counter[str]()


@contextmanager
def timed(step: str) -> Iterator[None]:
    start = time.process_time_ns()
    yield
    spent[step] += time.process_time_ns() - start


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse(request.user.get_username())


def measure() -> None:
    from django.core.management import call_command
    from django.test import Client

    from accounts.models import Player
    from games import opening, seating
    from games.display.table import render_table
    from games.live import Viewer
    from games.models import Match
    from goboom_site.urls import urlpatterns

    call_command("migrate", verbosity=0)
    urlpatterns.append(path("empty/", empty))
    players = [Player.objects.create(username=f"sample{number}") for number in range(4)]
    viewers = [Viewer(player.pk, False, "en", "") for player in players]
    clients = [Client(headers={"Host": "localhost", "HX-Request": "true"}) for _ in players]
    for client, player in zip(clients, players, strict=True):
        client.force_login(player)

    match = None
    for _ in range(MOVES):
        if match is None or match.state.turn is None:
            code = opening.open_table(players[0], {"game": "classic"}, 4).code
            for player in players[1:]:
                seating.sit(code, player)
            match = seating.start(code, players[0])
        turn = match.state.turn or 0
        move = {"move": match.view_from(turn).legal[0], "version": match.version}
        with timed("an empty signed-in view"):
            clients[turn].get("/empty/")
        with timed("the move's request"):
            response = clients[turn].post(f"{match.get_absolute_url()}move/", move)
        assert response.status_code == 200
        with timed("the hub loads the table"):
            match = Match.objects.get(code=match.code)
            assert match.seated
        with timed("the hub renders four seats"):
            for viewer in viewers:
                render_table(match, viewer)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
        os.environ.update(GOBOOM_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="goboom_site.settings")
        django.setup()
        measure()
    unit = spent["an empty signed-in view"]
    for step, total in spent.items():
        print(f"{step:28} {total / MOVES / 1e6:5.2f} ms {total / unit:5.1f} x")
