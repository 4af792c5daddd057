"""What an arena of 200 costs after an hour: one step of the worker, and one drawing of its page.

The hour's tables are stored with random results and no matches, in a database that is thrown away.
"""

import time
from collections.abc import Callable
from random import Random
from statistics import median

from benchmarks.scratch import scratch_database

ENTRANTS, REPEATS = 200, 15
TABLES_EACH = {2: 41, 4: 23}  # in an hour, by the size of a table, as `arena_seating` finds


def timed(work: Callable[[], object]) -> tuple[float, int]:
    """Return the milliseconds of CPU that some work takes, and its queries."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    with CaptureQueriesContext(connection) as queries:
        start = time.process_time()
        work()
        return 1000 * (time.process_time() - start), len(queries)


def report(size: int) -> None:
    from accounts.models import Player
    from games.live import Viewer
    from tournaments.clubs import membership
    from tournaments.display.event import event_feed
    from tournaments.events import entries, organising, running
    from tournaments.models import Assignment, Event, EventTable

    chance = Random(size)
    players = [Player.objects.create(username=f"sample-{size}-{n}") for n in range(ENTRANTS)]
    club = membership.create(players[0], name="Sample club", public=True)
    settings = {"format": "arena", "table_size": size, "options": {"game": "classic", "rounds": 1}}
    event = organising.create(club, players[0], name="Sample arena", **settings)
    for player in players[1:]:
        membership.join(club, player)
    ids = [entries.enter(event.code, player, player).pk for player in players]
    tables = EventTable.objects.bulk_create(
        EventTable(event=event, round=n + 1, number=1, outcome="played")
        for n in range(ENTRANTS * TABLES_EACH[size] // size)
    )
    Assignment.objects.bulk_create(
        Assignment(table=table, round=table.round, entrant_id=pk, number=n, place=n + 1)
        for table in tables
        for n, pk in enumerate(chance.sample(ids, size))
    )
    row = Event.objects.filter(pk=event.pk)
    row.update(round_number=len(tables))
    organising.start(event.code, players[0])
    row.update(started_at=event.created_at.replace(year=event.created_at.year - 1, day=1))
    everybody = timed(lambda: running.advance(event.code))
    # The rest are at their tables.
    viewers = [Viewer(one.pk, False, "en", "https://example.org") for one in players[:20]]
    steps, pages = [], []
    for _ in range(REPEATS):
        ended = list(event.tables.filter(outcome="").values_list("pk", flat=True)[:2])
        event.tables.filter(pk__in=ended).update(outcome="played")
        for number in range(size):
            Assignment.objects.filter(table__in=ended, number=number).update(place=number + 1)
        row.update(due_at=event.created_at)
        steps.append(timed(lambda: running.advance(event.code)))
        pages.append(timed(lambda: event_feed.render(event.code, viewers)))
    print(f"Tables of {size}, after {len(tables)} of them:")
    for name, found in {"all at once": [everybody], "two tables": steps, "its page": pages}.items():
        milliseconds, queries = map(median, zip(*found, strict=True))
        print(f"  {name:12}{milliseconds:6.0f} ms{queries:4.0f} queries")


if __name__ == "__main__":
    with scratch_database():
        for table_size in TABLES_EACH:
            report(table_size)
