"""Queries that are compiled once, for the few that every move makes.

Writing their SQL takes Django longer than running it.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """A query that is compiled once. Give its values in the order in which the SQL has them."""

    def __init__(self, example: Callable[[], QuerySet[M]]) -> None:
        self.example = example

    def __call__(self, *values: object) -> list[M]:
        with connection.cursor() as cursor:
            cursor.execute(self._compiled[0], values)  # type: ignore[arg-type]
            return list(self._compiled[1](cursor.fetchall()))

    @cached_property
    def _compiled(self) -> tuple[str, Callable[[list[Any]], Iterator[M]]]:
        query = self.example()
        compiler: Any = query.query.get_compiler(query.db)
        sql, _ = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        names = [field.attname for field in query.model._meta.concrete_fields]
        converters = compiler.get_converters(columns)
        related = get_related_populators(compiler.klass_info, compiler.select, query.db)  # type: ignore[call-arg]

        def models(rows: list[Any]) -> Iterator[M]:
            for row in compiler.apply_converters(rows, converters):
                model = query.model.from_db(query.db, names, row[: len(names)])
                for populator in related:
                    populator.populate(row, model)
                yield model

        return sql, models
