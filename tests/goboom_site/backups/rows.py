"""Every row of a database, read with plain SQL and none of the backup's code."""

import json
from collections import Counter
from datetime import UTC, datetime

SQLITE_COLUMNS = """
    SELECT t.name, c.name, lower(c.type) FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND t.name != 'sqlite_sequence'
"""
POSTGRESQL_COLUMNS = """
    SELECT table_name, column_name, data_type FROM information_schema.columns
    WHERE table_schema = 'public'
"""


def every_row(site):
    query = POSTGRESQL_COLUMNS if "DATABASE_URL" in site.env else SQLITE_COLUMNS
    tables = {}
    for table, column, kind in sorted(site.sql(query)):
        # A restore runs the migrations again, so only their names can be the same.
        if table != "django_migrations" or column in ("app", "name"):
            tables.setdefault(table, {})[column] = kind
    return {table: _rows(site, table, columns) for table, columns in tables.items()}


def _rows(site, table, columns):
    # As text, or psycopg would give JSON's null and SQL's alike.
    names = (f'"{name}"' + "::text" * (kind == "jsonb") for name, kind in columns.items())
    rows = site.sql(f"SELECT {', '.join(names)} FROM {table}")
    return Counter(
        tuple(zip(columns, map(_plain, row, columns.values()), strict=True)) for row in rows
    )


def _plain(value, kind):
    if value is not None and kind == "datetime":
        return datetime.fromisoformat(value).replace(tzinfo=UTC)
    if isinstance(value, str) and value.startswith(("{", "[")):  # PostgreSQL reorders keys
        return json.dumps(json.loads(value), sort_keys=True)
    return value
