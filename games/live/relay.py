"""Telling every web process that a page has changed. A notice names the page and nothing more."""

import asyncio
import json
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import redis.asyncio
from django.conf import settings

from accounts.limits import redis_link
from games.live.feed import Loaded
from games.live.hub import CHECK_SECONDS, Hub

log = logging.getLogger(__name__)

NOTICES, COUNTS = "goboom.live", "goboom.streams"
PROCESS = secrets.token_hex(8)

hub = Hub()


def publish(feed: str, key: str, loaded: Loaded | None = None) -> None:
    """Tell the hub of every web process that a page has changed. Call it after the commit.

    `loaded` saves this process from loading the page again.
    """
    notice = f"{PROCESS} {feed} {key}"
    redis_link.attempt("publish a change", lambda: redis_link.client().publish(NOTICES, notice))
    hub.notify(feed, key, loaded)


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    """Run this process's hub for the length of the block."""
    jobs = [asyncio.create_task(hub.run())]
    if settings.REDIS_URL:
        jobs.append(asyncio.create_task(_stay_in_touch()))
    try:
        yield
    finally:
        for job in jobs:
            job.cancel()
        await asyncio.wait(jobs, timeout=1)


async def _stay_in_touch() -> None:
    while True:
        try:
            # The timeout ends a connection that has died without a word.
            client = redis.asyncio.Redis.from_url(
                settings.REDIS_URL, decode_responses=True, socket_timeout=3 * CHECK_SECONDS
            )
            async with client, asyncio.TaskGroup() as both:
                both.create_task(_listen(client))
                both.create_task(_tell_counts(client))
        except* (redis.RedisError, OSError) as errors:
            log.warning("Lost Redis, so pages will catch up late: %s", errors.exceptions[0])
        await asyncio.sleep(1)


async def _listen(client: redis.asyncio.Redis) -> None:
    async with client.pubsub(ignore_subscribe_messages=True) as subscription:
        await subscription.subscribe(NOTICES, COUNTS)
        async for heard in subscription.listen():
            process, news = heard["data"].split(" ", 1)
            if process != PROCESS and heard["channel"] == COUNTS:
                hub.stream_counts.hear(process, json.loads(news))
            elif process != PROCESS:
                feed, key = news.split(" ", 1)
                hub.notify(feed, key)


async def _tell_counts(client: redis.asyncio.Redis) -> None:
    while True:
        await client.publish(COUNTS, f"{PROCESS} {json.dumps(hub.stream_counts.report())}")
        await asyncio.sleep(CHECK_SECONDS)
