"""Stored totals, added up from the results that are already there.

The adding is spelt out here, so that it stays as it is when the code moves on.
"""

from collections import Counter, defaultdict
from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import Count, F, Sum, Value

OFTEN = 200
SUMMED = ("rounds", "rounds_won", "draws", "gained", "given")
READS = (
    "player_id",
    "finished_at",
    "public",
    "game",
    "size",
    "aided",
    "real_cards",
    "place",
    "left",
    "best_boom",
    "caught",
    "theirs",
    *SUMMED,
)


def sums_of(results: list[Any]) -> dict[str, Any]:
    tables, caught, rivalry = (
        defaultdict[str, Counter[str]](Counter),
        Counter[str](),
        Counter[str](),
    )
    streak = longest = 0
    for one in (result for result in results if not result.aided):
        table, place = tables[f"{one.game} {one.size}"], one.place or 0
        table.update({name: getattr(one, name) for name in SUMMED}, matches=1)
        table.update(won=int(place == 1), lost=int(place > 1), abandoned=int(not place))
        table.update(resigned=int(one.left), online_rounds=0 if one.real_cards else one.rounds)
        table["best_boom"] = max(table["best_boom"], one.best_boom)
        caught.update(one.caught.split())
        if place:
            streak = streak + 1 if place == 1 else 0
            longest = max(longest, streak)
        if place and one.theirs:
            gap = one.theirs - place
            rivalry["ahead" if gap > 0 else "behind" if gap else "level"] += 1
    streaks = {"current_streak": streak, "longest_streak": longest}
    return {
        "listed": len(results),
        "tables": tables,
        "caught": caught,
        "rivalry": rivalry,
    } | streaks


def with_each_game(results: list[Any]) -> dict[str, Any]:
    games = {
        game: sums_of([one for one in results if one.game == game]) | {"games": {}}
        for game in {one.game for one in results}
    }
    return sums_of(results) | {"games": games}


def add_up(apps: Any, schema_editor: Any) -> None:
    every_result, totals, site_counts = (
        apps.get_model("games", name).objects for name in ("Result", "Totals", "SiteCount")
    )

    def store(results: Any, opponent: int | None = None) -> None:
        rows = results.order_by("player_id", "finished_at", "match_id")
        rows = rows.values_list(*READS, named=True).iterator()
        for player, found in groupby(rows, key=lambda row: row.player_id):
            own = list(found)
            totals.create(
                player_id=player,
                opponent_id=opponent or player,
                latest_at=own[-1].finished_at,
                whole=with_each_game(own),
                public=with_each_game([one for one in own if one.public]),
            )

    def frequent(results: Any) -> list[int]:
        counted = results.values("player").annotate(times=Count("*")).filter(times__gte=OFTEN)
        return list(counted.values_list("player", flat=True))

    seated = every_result.exclude(player=None)
    store(seated.annotate(theirs=Value(0)))
    for opponent in frequent(seated):
        shared = seated.exclude(player=opponent).filter(match__results__player=opponent)
        rivals = shared.filter(player__in=frequent(shared))
        store(rivals.annotate(theirs=F("match__results__place")), opponent)

    every_result.filter(seat__review__isnull=False).update(reviewed=True)
    public = every_result.filter(public=True, number=0).values("game", "size", "aided")
    for row in public.annotate(matches=Count("*"), dealt=Sum("deals")):
        site_counts.create(deals=row.pop("dealt"), **row)


class Migration(migrations.Migration):
    dependencies = [("games", "0009_stored_totals")]
    operations = [migrations.RunPython(add_up, migrations.RunPython.noop)]
