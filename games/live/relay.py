"""Telling every web process that a page has changed. A notice names the page and nothing more."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

import redis.asyncio
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.live.hub import Hub

log = logging.getLogger(__name__)

CHANNEL = "goboom.live"
PROCESS = secrets.token_hex(8)

hub = Hub()


def publish(feed: str, key: str) -> None:
    hub.notify(feed, key)
    if settings.REDIS_URL:
        try:
            _sender().publish(CHANNEL, f"{PROCESS} {feed} {key}")
        except redis.RedisError as error:
            log.warning("Could not publish a change, so pages will catch up late: %s", error)


@cache
def _sender() -> redis.Redis:
    # A move must not wait for a frozen Redis.
    return redis.Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=0.2,
        socket_connect_timeout=0.2,
        retry=Retry(NoBackoff(), retries=0),
    )


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    """Run this process's hub for the length of the block."""
    jobs = [asyncio.create_task(hub.run())]
    if settings.REDIS_URL:
        jobs.append(asyncio.create_task(_listen()))
    try:
        yield
    finally:
        for job in jobs:
            job.cancel()
        await asyncio.wait(jobs, timeout=1)


async def _listen() -> None:
    while True:
        try:
            client = redis.asyncio.Redis.from_url(
                settings.REDIS_URL, decode_responses=True, socket_timeout=None
            )
            async with client, client.pubsub(ignore_subscribe_messages=True) as notices:
                await notices.subscribe(CHANNEL)
                async for notice in notices.listen():
                    process, feed, key = notice["data"].split(" ", 2)
                    if process != PROCESS:
                        hub.notify(feed, key)
        except (redis.RedisError, OSError) as error:
            log.warning("Lost Redis, so pages will catch up late: %s", error)
        await asyncio.sleep(2)
