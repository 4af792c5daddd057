"""SQL aggregates that work on both databases."""

from typing import Any

from django.db.models import Aggregate, Expression, QuerySet, TextField

EVERY_ROW = 2**31


class SpaceSeparated(Aggregate):
    """An aggregate that joins texts with spaces.

    One long value crosses the wire far faster than many rows.
    """

    function = "STRING_AGG"
    template = "%(function)s(%(expressions)s, ' ')"
    output_field = TextField()

    def as_sqlite(self, *args: Any, **context: Any) -> Any:
        return self.as_sql(*args, function="GROUP_CONCAT", **context)


def in_order(rows: QuerySet[Any], word: Expression) -> list[str]:
    """Return a word for each of these rows, in their order, fetched as one value."""
    # The slice makes this a subquery that keeps its order.
    ordered = rows.annotate(word=word).values("word")[:EVERY_ROW]
    words: str = ordered.aggregate(words=SpaceSeparated("word", default=""))["words"]
    return words.split()
