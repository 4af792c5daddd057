"""Talking to Redis from a request or a task, which must carry on without it."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import redis
from django.conf import settings
from kombu.exceptions import KombuError
from redis.backoff import NoBackoff
from redis.retry import Retry

log = logging.getLogger(__name__)

T = TypeVar("T")

TIMEOUT = 0.2  # by default a frozen Redis holds up its caller for a minute
REST = 1.0  # after a failure, so that one caller waits and not all

_resting_until = 0.0


@cache
def client() -> redis.Redis:
    """Return this process's Redis client, which gives up quickly."""
    return redis.Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=TIMEOUT,
        socket_connect_timeout=TIMEOUT,
        retry=Retry(NoBackoff(), retries=0),
    )


def attempt(what: str, work: Callable[[], T]) -> T | None:
    """Return the result of `work`, or None if the site has no Redis or it does not answer."""
    global _resting_until
    if not settings.REDIS_URL or time.monotonic() < _resting_until:
        return None
    if _resting_until:
        _resting_until = time.monotonic() + REST
    try:
        result = work()
    except (redis.RedisError, KombuError, OSError) as error:
        _resting_until = time.monotonic() + REST
        log.warning("Could not %s, and carried on without Redis: %s", what, error)
        return None
    _resting_until = 0.0
    return result
