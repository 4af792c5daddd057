"""Bringing the database up to date at the start of a command."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from goboom_site.backups import save_backup

MIGRATING = 0x60B003  # the number of a lock in PostgreSQL


@contextmanager
def migrated() -> Iterator[None]:
    """Migrate the database before the block, and close the connection after it.

    An SQLite database that needs upgrading is backed up first.
    """
    try:
        if connection.vendor == "postgresql":  # web processes that start together take turns
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
        _migrate()
        connection.close()
        yield
    finally:
        connection.close()


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    known, applied = executor.loader.graph, executor.loader.applied_migrations
    if applied.keys() - known.nodes.keys():
        raise CommandError(
            "The database is from a newer Go Boom. Run that one, or restore an older backup."
        )
    if not executor.migration_plan(known.leaf_nodes()):
        return
    if applied and connection.vendor == "sqlite":
        try:
            path = save_backup(why="-before-upgrade")
        except OSError as error:
            message = f"Not upgrading, since no backup could be written first: {error}"
            raise CommandError(message) from None
        print(f"Upgrading the database. It is backed up as it was in {path}", file=sys.stderr)
    call_command("migrate", interactive=False, verbosity=0)
