"""What is where in a backup."""

from collections.abc import Callable, Collection
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

FORMAT = "goboom-backup/1"
MANIFEST, KEY = "manifest.json", "secret-key"
BATCH = 2000

Migration = tuple[str, str]
Progress = Callable[[int], object]


class BadBackup(Exception):
    """Raised when a backup cannot be written or used. The message names the cause."""


def rows_file(table: str) -> str:
    """Return the path of a table's rows within a backup."""
    return f"tables/{table}.jsonl"


def columns(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """Return a model's fields by their stored columns, which outlast a field's name."""
    return {str(field.column): field for field in model._meta.concrete_fields}


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """Return the models by table, as those migrations left them and not as they are today."""
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise BadBackup(
            f"It is from a newer Go Boom, which has the migration {'.'.join(unknown[0])}. "
            "Upgrade first."
        )
    apps = loader.project_state(list(migrations)).apps
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def applied() -> list[Migration]:
    """Return the migrations that the database has had."""
    return sorted(MigrationLoader(connection).applied_migrations)
