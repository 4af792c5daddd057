"""The last id that each table gave out.

It can be higher than any row's, and must not be given again: an old session may still name a
deleted guest, and would become whoever got that id next.
"""

from typing import Any

from django.db import connection
from django.db.models import AutoField, Model


def last_id(model: type[Model]) -> int:
    """Return the last id that a model's table gave out, or 0."""
    if not isinstance(model._meta.pk, AutoField):
        return 0
    table, column = model._meta.db_table, model._meta.pk.column
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [table, column])
        return cursor.fetchone()[0] or 0


def continue_after(model: type[Model], last: int) -> None:
    """Make a table's next id higher than `last`, and than any of its rows'."""
    if not isinstance(model._meta.pk, AutoField):
        return
    table, column = model._meta.db_table, model._meta.pk.column
    last = max(last, model._base_manager.order_by("pk").values_list("pk", flat=True).last() or 0)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s, false)"
            cursor.execute(query, [table, column, last + 1])


_before_migrating: dict[str, int] = {}  # by table


def note_last_ids(**kwargs: Any) -> None:
    """Remember each table's last id, before migrating.

    To change a table on SQLite, Django copies its rows to a new one, which knows only their ids.
    """
    tables = connection.introspection.table_names()
    if connection.vendor == "sqlite" and "django_migrations" in tables:
        with connection.cursor() as cursor:
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
            _before_migrating.update(cursor.fetchall())


def restore_last_ids(**kwargs: Any) -> None:
    """Give each table back the last id that `note_last_ids` found, if it is the higher."""
    with connection.cursor() as cursor:
        while _before_migrating:
            query = "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s"
            cursor.execute(query, _before_migrating.popitem()[::-1])
