"""`IN`, for the thousands of keys that the hub checks every few seconds."""

import json
from collections.abc import Collection
from typing import Any

from django.db.models import F, Lookup


class InList(Lookup[Any]):
    """A condition that a field is one of some values, which are sent as one parameter.

    Django's own `IN` prepares each, and stalls the tables. Text may hold no control character.
    """

    prepare_rhs = False

    def __init__(self, field: str, values: Collection[str] | Collection[int]) -> None:
        super().__init__(F(field), tuple(values))

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        # An array's text is JSON's in other brackets, and psycopg is slow to write it from a list.
        array = "{" + json.dumps(self.rhs, ensure_ascii=False)[1:-1] + "}"
        return f"{compiler.compile(self.lhs)[0]} = ANY(%s)", [array]

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column = compiler.compile(self.lhs)[0]
        return f"{column} IN (SELECT value FROM json_each(%s))", [json.dumps(self.rhs)]
