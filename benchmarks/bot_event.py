"""An event of 64 bots, run to its podium by the real worker, and seating 512 in the database.

With DATABASE_URL and REDIS_URL set it uses those, and `goboom worker` and `goboom beat` must be
running with the same settings and GOBOOM_PACE=0. It leaves a sample club behind there.
"""

import os
import secrets
import tempfile
import time
from contextlib import nullcontext

import django
from django.db.models import F


def main() -> None:
    from django.conf import settings
    from django.core.management import call_command
    from django.db import transaction

    from accounts.models import Player
    from games.models import BotLevel, Move
    from goboom_site.server import embedded_worker
    from tournaments.clubs import membership
    from tournaments.display.names import Audience
    from tournaments.display.overview import Overview
    from tournaments.events import entries, organising, running
    from tournaments.models import Assignment, Event

    call_command("migrate", verbosity=0)
    owner = Player.objects.create(username=f"sample-{secrets.token_hex(4)}")
    club = membership.create(owner, name="Sample club")

    def started(bots: int, **setup: object) -> Event:
        options = {"game": "classic", "rounds": 4}
        event = organising.create(club, owner, name="Sample event", options=options, **setup)
        entries.add_bots(event.code, owner, bots, BotLevel.TIPS)
        organising.start(event.code, owner)
        return event

    with nullcontext() if settings.REDIS_URL else embedded_worker.worker_and_beat():
        start, event = time.perf_counter(), started(64, rounds=3, finale="knockout", finalists=8)
        while not (event := Event.objects.get(pk=event.pk)).ended_at:
            time.sleep(0.5)
    moves = Move.objects.filter(round__match__in=event.tables.values("match")).count()
    podium = ", ".join(map(str, Overview(event, Audience.MEMBERS).podium))
    print(f"64 bots, {event.tables.count()} tables, {moves} moves: ", end="")
    print(f"{time.perf_counter() - start:.0f} s to the podium of {podium}")

    with transaction.atomic():  # and undone, so that no worker plays these
        event, slowest = started(512, format="swiss", table_size=2, rounds=9), 0.0
        for number in range(1, 10):
            start = time.perf_counter()
            running.advance(event.code)
            slowest = max(slowest, time.perf_counter() - start)
            assignments = Assignment.objects.filter(table__event=event, round=number)
            assert assignments.update(place=F("number") + 1) == 512
            event.tables.update(outcome="awarded")
        transaction.set_rollback(True)
    print(f"512 in a Swiss, read, paired and stored with their matches: slowest {slowest:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(GOBOOM_DATA_DIR=folder, GOBOOM_PACE="0")
        os.environ["DJANGO_SETTINGS_MODULE"] = "goboom_site.settings"
        django.setup()
        main()
