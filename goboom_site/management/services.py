"""Reaching the database and Redis at the start of a command, and wording a failure as one line."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from accounts import redis_link
from goboom_site.backups import save_backup

log = logging.getLogger(__name__)

MIGRATING = 0x60B003  # the number of a lock in PostgreSQL


def unusable(error: DatabaseError) -> str:
    name, reason = connection.settings_dict["NAME"], str(error).partition("\n")[0]
    setting = "" if connection.vendor == "sqlite" else " in the setting DATABASE_URL"
    return f"Cannot use the database {name}{setting}: {reason}"


@contextmanager
def migrated() -> Iterator[None]:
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


def check_redis() -> None:
    """A Redis that refuses is a wrong setting. One that is away may yet come back."""
    try:
        if settings.REDIS_URL:
            redis_link.client().ping()
    except (redis.AuthenticationError, redis.ResponseError, TypeError, ValueError) as error:
        raise CommandError(f"The setting REDIS_URL is wrong: {error}") from None
    except redis.RedisError as error:
        log.warning("Nothing answers at REDIS_URL, so bots and tournaments will wait: %s", error)
