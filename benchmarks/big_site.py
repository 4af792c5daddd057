"""A site with a long history, on PostgreSQL: the demo's matches, copied among many players.

The copies have seats and results, and made-up ratings and reviews. They have no rounds, moves or
snapshots, which no list reads. They are made in SQL, so that a million take minutes.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Model

from accounts.models import Player
from games.history import site_counts, totals
from games.models import Match, RatingChange, Result, Seat
from goboom_site import demo

MATCHES_A_PLAYER = 33  # the site has one player for every so many matches
KEEN_SHARE = 10  # the first player sits in one match of so many, and the second in as few of those
REVIEWED_SHARE = 101  # the coach has reviewed one match in so many
VISITED = 3  # so many of the first players have their pages opened
FIRST_ID = 100_000  # above the demo's own

MATCHES = """
CREATE TEMPORARY TABLE new_match AS
SELECT n, {first_id} + n AS id, patterns[1 + floor(random() * cardinality(patterns))] AS pattern,
    now() - ({size} - n) * interval '1000 days' / {size} AS at, random() < 0.8 AS public,
    floor(random() * {others})::int AS start, 1 + floor(random() * ({others} / 12))::int AS stride
FROM generate_series(1, {size}) n, (SELECT array_agg(id) AS patterns FROM games_match) demo
"""
SEATS = """
CREATE TEMPORARY TABLE new_seat AS
SELECT 12 * m.id + number AS id, s.id AS pattern, m.id AS match, at, public, {keen} + CASE
    WHEN player_id IS NULL THEN NULL
    WHEN person = 1 AND mod(n, {share}) = 0 THEN 0
    WHEN person = 2 AND mod(n, {share} * {share}) = 0 THEN 1
    ELSE 2 + mod(start + number * stride, {others}) END AS player
FROM new_match m JOIN (
    SELECT *, count(player_id) OVER (PARTITION BY match_id ORDER BY number) AS person
    FROM games_seat
) s ON s.match_id = m.pattern ORDER BY 1
"""
RATINGS = """
INSERT INTO games_rating (player_id, game, month, mu, sigma, matches)
SELECT player_id, game, coalesce(to_char(date_trunc('month', at), 'YYYY-MM'), ''),
    1300 + 400 * random(), 60, count(*)
FROM games_ratingchange WHERE player_id >= {keen}
GROUP BY player_id, game, ROLLUP (date_trunc('month', at))
"""
REVIEWS = """
INSERT INTO games_seatreview (seat_id, rounds, mistakes, cost)
SELECT seat_id, rounds + 1, 2, random() FROM games_result WHERE reviewed
"""
# Each row is a statement that drops an index or a constraint, and one that makes it again.
INDEXES = """
SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
    format('ALTER TABLE %%s ADD CONSTRAINT %%I ', conrelid::regclass, conname)
    || pg_get_constraintdef(oid)
FROM pg_constraint WHERE conrelid::regclass::text = ANY(%(tables)s) AND contype IN ('f', 'u')
UNION ALL
SELECT 'DROP INDEX ' || indexname, indexdef FROM pg_indexes
WHERE tablename = ANY(%(tables)s) AND indexname NOT IN (SELECT conname FROM pg_constraint)
"""


def fill(size: int) -> None:
    """Fill an empty site with so many matches, the last of which ends now."""
    with transaction.atomic():
        list(demo.sample_matches(demo.sample_players("")))
    names = (f"sample{n}" for n in range(size // MATCHES_A_PLAYER))
    players = Player.objects.bulk_create((Player(username=name) for name in names), 2000)
    values = {"size": size, "keen": players[0].pk, "others": len(players) - 2}
    values |= {"share": KEEN_SHARE, "first_id": FIRST_ID}
    _run("SELECT setseed(0)", "SET work_mem = '256MB'", "SET maintenance_work_mem = '512MB'")
    _run(MATCHES.format(**values), "ANALYZE", SEATS.format(**values), "ANALYZE new_seat")
    with _without_indexes(Match, Seat, Result, RatingChange):
        match = {"id": "new.id", "code": "'m' || n", "seed": "'s' || n", "snapshot": "NULL"}
        _copy(Match, "new_match", **match, finished_at="new.at", public="new.public")
        _copy(Seat, "new_seat", id="new.id", match_id="match", player_id="player")
        seat = {"seat_id": "new.id", "player_id": "player", "public": "new.public"}
        reviewed = f"player IS NOT NULL AND mod(match, {REVIEWED_SHARE}) = 0"
        result = {"match_id": "match", "finished_at": "new.at", "reviewed": reviewed}
        _copy(Result, "new_seat", **seat, **result)
        number = "row_number() OVER (PARTITION BY player, game ORDER BY new.id)"
        _copy(RatingChange, "new_seat", **seat, at="new.at", number=number)
    _run(RATINGS.format(**values), REVIEWS, "DROP TABLE new_match, new_seat", "RESET work_mem")
    _run("VACUUM ANALYZE")  # as autovacuum would, on a site that grew slowly
    # Only the totals that the pages read, since everybody's would take longer than all the rest.
    with transaction.atomic():
        totals.recount([player.pk for player in players[:VISITED]])
    totals.keep_for_rivals()
    site_counts.recount()


def _copy(model: type[Model], plan: str, **changed: str) -> None:
    """Copy the row that each row of `plan` has as its pattern, with these columns changed."""
    table, key = model._meta.db_table, model._meta.pk.column
    columns = [str(field.column) for field in model._meta.concrete_fields]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'old."{column}"') for column in columns)
    rows = f"SELECT {values} FROM {plan} new JOIN {table} old ON old.{key} = pattern"
    _run(f"INSERT INTO {table} ({names}) {rows} ORDER BY new.id")


@contextmanager
def _without_indexes(*models: type[Model]) -> Iterator[None]:
    """Drop these tables' indexes and keys for the block, since it is faster to make them last."""
    with connection.cursor() as cursor:
        cursor.execute(INDEXES, {"tables": [model._meta.db_table for model in models]})
        drop, make = zip(*cursor.fetchall(), strict=True)
    _run(*drop)
    yield
    _run(*make)


def _run(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
