"""A site's database as SQL text: writing it, loading it, and making it young again."""

import re
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime

import psycopg

from tests.goboom_site.backups.rows import POSTGRESQL_COLUMNS, SQLITE_COLUMNS
from tests.rig.services import program

SECRET_KEY = "sample-key-that-is-no-secret-and-must-never-serve-a-real-site"
# Comments, and what only psql or one version of the server would understand.
NOT_PORTABLE = re.compile(r"^(--.*|\\.*|SET .*|)\n", re.MULTILINE)


def dump(site, release):
    """Write the site's database into a release's folder."""
    if url := site.env.get("DATABASE_URL"):
        command = [program("pg_dump"), "--inserts", "--no-owner", "--no-privileges", url]
        text = subprocess.check_output(command, encoding="utf-8")
        (release / "postgresql.sql").write_text(NOT_PORTABLE.sub("", text), "utf-8")
    else:
        with _sqlite(site) as database:
            (release / "sqlite.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")


def load(site, release):
    """Give an empty site the database and the key that a release left, without migrating."""
    give_key(site)
    if url := site.env.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute((release / "postgresql.sql").read_text("utf-8"))
    else:
        with _sqlite(site) as database:
            database.executescript((release / "sqlite.sql").read_text("utf-8"))


def give_key(site):
    (site.folder / "data" / "secret-key").write_text(SECRET_KEY)


def bring_forward(site, saved_at):
    """Move every stored time on, as if saved just now, so that no session or deadline is past."""
    seconds = int((datetime.now(UTC) - datetime.fromisoformat(saved_at)).total_seconds())
    if "DATABASE_URL" in site.env:
        columns, later = POSTGRESQL_COLUMNS, "\"{0}\" + interval '{1} seconds'"
    else:  # `datetime` drops the microseconds
        columns, later = SQLITE_COLUMNS, "datetime(substr(\"{0}\", 1, 19), '{1} seconds')"
        later += ' || substr("{0}", 20)'
    changes = {}
    for table, column, kind in site.sql(columns):
        if kind in ("datetime", "timestamp with time zone"):
            changes.setdefault(table, []).append(f'"{column}" = {later.format(column, seconds)}')
    for table, assignments in changes.items():
        site.sql(f"UPDATE {table} SET {', '.join(assignments)}")


def _sqlite(site):
    return closing(sqlite3.connect(site.folder / "data" / "goboom.sqlite3"))
