"""SQL aggregates that work on both databases."""

from typing import Any

from django.db.models import Aggregate, TextField


class SpaceSeparated(Aggregate):
    """An aggregate that joins texts with spaces.

    One long value crosses the wire far faster than many rows.
    """

    function = "STRING_AGG"
    template = "%(function)s(%(expressions)s, ' ')"
    output_field = TextField()

    def as_sqlite(self, *args: Any, **context: Any) -> Any:
        return self.as_sql(*args, function="GROUP_CONCAT", **context)
