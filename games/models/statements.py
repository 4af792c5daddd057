"""The writes of every move, as plain SQL. Building them takes the ORM longer than running them.

Nothing here sends a model's signals or fills in a primary key.
"""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import connection, connections, transaction
from django.db.models import Field, Model

Fields = list["Field[Any, Any]"]
Statement = tuple[str, list[Any]]


def update(row: Model, names: Collection[str], **only_if: Any) -> bool:
    """Save these fields of a row if its columns equal `only_if`, and return whether they did."""
    return _run(*_update(row, names, only_if))


def insert(rows: Sequence[Model]) -> None:
    """Save new rows of one model."""
    if rows:
        into, (values, given) = _into(rows[0]), _values(rows)
        _run(f"{into} {values}", given)


def update_and_insert(
    row: Model, names: Collection[str], rows: Sequence[Model], **only_if: Any
) -> bool:
    """Do `update`, and only if that saved the row, `insert`: both or neither."""
    if connection.vendor != "postgresql":  # where a statement is no round trip
        with transaction.atomic():
            if is_saved := update(row, names, **only_if):
                insert(rows)
        return is_saved
    (change, changed), (values, given) = _update(row, names, only_if), _values(rows)
    return _run(
        f"WITH saved AS ({change} RETURNING 1)"
        f" {_into(rows[0])} SELECT new.* FROM ({values}) new, saved",
        changed + given,
    )


def _run(sql: str, values: list[Any]) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return bool(cursor.rowcount)


def _update(row: Model, names: Collection[str], only_if: dict[str, Any]) -> Statement:
    fields = [field for field in row._meta.concrete_fields if field.attname in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    conditions = " AND ".join(f'"{column}" = %s' for column in ("id", *only_if))
    sql = f'UPDATE "{row._meta.db_table}" SET {changes} WHERE {conditions}'
    return sql, [*_stored([row], fields), row.pk, *only_if.values()]


def _into(row: Model) -> str:
    columns = ", ".join(f'"{field.column}"' for field in _all_but_the_key(row))
    return f'INSERT INTO "{row._meta.db_table}" ({columns})'


def _values(rows: Sequence[Model]) -> Statement:
    fields = _all_but_the_key(rows[0])
    one_row = f"({', '.join(['%s'] * len(fields))})"
    return f"VALUES {', '.join([one_row] * len(rows))}", _stored(rows, fields)


def _all_but_the_key(row: Model) -> Fields:
    return [field for field in row._meta.concrete_fields if not field.primary_key]


def _stored(rows: Sequence[Model], fields: Fields) -> list[Any]:
    database = connections["default"]
    return [
        one.get_db_prep_save(getattr(row, one.attname), database) for row in rows for one in fields
    ]
