"""Knowing when the disk is full."""

import errno
import logging
import shutil
import sqlite3
import time

from django.conf import settings

log = logging.getLogger(__name__)

LEAST_FREE = 1024 * 1024  # bytes
REMEMBERED_SECONDS = 30
POSTGRESQL_DISK_FULL = "53100"

_failed_at = float("-inf")


def report_if_full(error: Exception) -> bool:
    """Return whether an error says that a disk is full, and if so log and remember that."""
    global _failed_at
    cause = error.__cause__  # Django wraps each driver's error in one of its own
    if says_so := (
        getattr(error, "errno", None) == errno.ENOSPC
        or getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(cause, "sqlstate", None) == POSTGRESQL_DISK_FULL
    ):
        _failed_at = time.monotonic()
        log.error("The disk is full, so nothing can be saved. Make room on it.")
    return says_so


def is_full() -> bool:
    """Return whether the data folder has no room, or this process lately failed to write for that.

    Only a failure can tell of PostgreSQL's disk, which may be on another machine.
    """
    if time.monotonic() < _failed_at + REMEMBERED_SECONDS:
        return True
    return settings.DATA_DIR.is_dir() and shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE
