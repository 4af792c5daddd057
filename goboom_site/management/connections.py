"""Wording a failure to reach the database or Redis as one line."""

import logging

import redis
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from accounts.limits import redis_link

log = logging.getLogger(__name__)


def database_error_message(error: DatabaseError) -> str:
    """Return one line that names the database and why it cannot be used."""
    name, reason = connection.settings_dict["NAME"], str(error).partition("\n")[0]
    setting = "" if connection.vendor == "sqlite" else " in the setting DATABASE_URL"
    return f"Cannot use the database {name}{setting}: {reason}"


def check_redis() -> None:
    """Raise CommandError if Redis refuses, and warn if it does not answer.

    A Redis that refuses is a wrong setting. One that is away may yet come back.
    """
    try:
        if settings.REDIS_URL:
            redis_link.client().ping()
    except (redis.AuthenticationError, redis.ResponseError, TypeError, ValueError) as error:
        raise CommandError(f"The setting REDIS_URL is wrong: {error}") from None
    except redis.RedisError as error:
        log.warning("Nothing answers at REDIS_URL, so bots and tournaments will wait: %s", error)
