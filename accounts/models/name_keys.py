"""Stored keys, by which the database finds and sorts names."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from django.db import models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.lookups import Contains

from accounts.names import KEY_LENGTH, fold_name

M = TypeVar("M", bound=models.Model)


# Migrations import this and `NameKeyQuerySet` from here, so they keep their paths.
class NameKeyField(models.CharField[str, str]):
    """Holds `fold_name` of the field that it is named after: `name_key` of `name`.

    Its model must be a `NameKeyModel`, and have a `NameKeyQuerySet`.
    """

    def __init__(self, **options: Any) -> None:
        options.setdefault("max_length", KEY_LENGTH)
        options.update(default="", editable=False)
        super().__init__(**options)

    @property
    def source(self) -> str:
        return self.name.removesuffix("_key")

    def db_parameters(self, connection: BaseDatabaseWrapper) -> dict[str, Any]:
        # By code point, as SQLite and Python sort. A locale may skip spaces, or put "aa" after "z".
        collation = "C" if connection.vendor == "postgresql" else None
        return {**super().db_parameters(connection), "collation": collation}

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        key = fold_name(getattr(model_instance, self.source))
        setattr(model_instance, self.attname, key)
        return key


class Holds(Contains):
    """The lookup `name_key__holds=search`, which folds the search as the name was folded."""

    def get_prep_lookup(self) -> str:
        return fold_name(self.rhs)


NameKeyField.register_lookup(Holds, "holds")


def keys_of(model: type[models.Model], fields: Collection[str]) -> dict[str, str]:
    """Return the name of the key of each of these fields that has one, by the field's name."""
    keys = (field for field in model._meta.fields if isinstance(field, NameKeyField))
    return {key.source: key.name for key in keys if key.source in fields}


class NameKeyQuerySet(models.QuerySet[M]):
    """Writes a name's key whenever it writes the name."""

    def update(self, **values: Any) -> int:
        keys = keys_of(self.model, values)
        if all(isinstance(values[name], str) for name in keys):
            return super().update(**values, **{keys[n]: fold_name(values[n]) for n in keys})
        # An expression, as from `bulk_update`: only the database knows what it comes to.
        with transaction.atomic(self.db):
            ids = list(self.values_list("pk", flat=True))
            count = super().update(**values)
            rows = self.model._base_manager.using(self.db)
            for pk, row in rows.only(*keys).in_bulk(ids).items():
                rows.filter(pk=pk).update(**{keys[n]: fold_name(getattr(row, n)) for n in keys})
        return count

    def bulk_create(self, objs: Iterable[M], *args: Any, **options: Any) -> list[M]:
        if fields := options.get("update_fields"):
            options["update_fields"] = {*fields, *keys_of(self.model, fields).values()}
        return super().bulk_create(objs, *args, **options)


class NameKeyModel(models.Model):
    """A model that saves a name's key with the name, even if only some fields are saved."""

    class Meta:
        abstract = True

    # Not `save`, which itself chooses the fields of a row that was loaded in part.
    def save_base(self, *args: Any, **options: Any) -> None:
        if fields := options.get("update_fields"):
            options["update_fields"] = frozenset({*fields, *keys_of(type(self), fields).values()})
        super().save_base(*args, **options)
