"""Putting a backup into the database."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from goboom_site.backups import layout, sequences
from goboom_site.backups.layout import BadBackup, Migration, Progress
from goboom_site.backups.reading import Backup, as_bad_backup


@contextmanager
def emptied_for(backup: Backup) -> Iterator[None]:
    """Replace the site's tables with the backup's, empty, for the block to `fill`.

    If anything fails, nothing has changed.
    """
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        _build_tables(backup.migrations)
        if connection.vendor == "postgresql":  # migrating leaves some checks immediate
            connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
        yield
        with _refusal("its rows"):
            connection.check_constraints()


def fill(backup: Backup, progress: Progress = int) -> None:
    """Insert all of a backup's rows into the tables that `emptied_for` made."""
    for name, table in backup.tables.items():
        with _refusal(f"its table {name}"), as_bad_backup(f"Its table {name} is damaged."):
            for batch in table.batches():
                table.model._base_manager.bulk_create(batch)
                progress(len(batch))
            sequences.continue_after(table.model, table.last_id)


def _drop_tables() -> None:
    """Drop only the tables that a backup would hold, in case the database has others."""
    own = {"django_migrations", *layout.models_at(layout.applied())}
    with connection.schema_editor() as editor:
        for table in own.intersection(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _build_tables(migrations: Collection[Migration]) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    needed = {step for migration in migrations for step in graph.forwards_plan(migration)}
    everything = executor.migration_plan(graph.leaf_nodes())
    plan = [(step, back) for step, back in everything if (step.app_label, step.name) in needed]
    executor.migrate(list(migrations), plan)


@contextmanager
def _refusal(what: str) -> Iterator[None]:
    try:
        yield
    except (DataError, IntegrityError) as error:
        reason = str(error).partition("\n")[0]  # further lines would quote the row
        raise BadBackup(f"The database refuses {what}: {reason}") from error
