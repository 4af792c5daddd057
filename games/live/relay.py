"""Telling other web processes that a page has changed. Each page has a Redis channel of its own."""

import asyncio
import json
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import redis.asyncio
from django.conf import settings
from redis.asyncio.client import PubSub

from accounts.limits import redis_link
from games.live.feed import Loaded
from games.live.hub import CHECK_SECONDS, Hub

log = logging.getLogger(__name__)

NOTICES, COUNTS = "goboom.live ", "goboom.streams"
PROCESS = secrets.token_hex(8)

hub = Hub()


def publish(feed: str, key: str, loaded: Loaded | None = None) -> None:
    """Tell each web process that shows a page that it has changed. Call it after the commit.

    `loaded` saves this process from loading the page again.
    """
    hub.notify(feed, key, loaded)
    channel = f"{NOTICES}{feed} {key}"
    redis_link.attempt("publish a change", lambda: redis_link.client().publish(channel, PROCESS))


@asynccontextmanager
async def running(is_stalled: Callable[[], bool]) -> AsyncIterator[None]:
    """Run this process's hub for the length of the block."""
    jobs = [asyncio.create_task(hub.run()), asyncio.create_task(hub.report_stalls(is_stalled))]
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
            # Listening has no timeout. This one fails `_tell_counts` if Redis has died without a
            # word, and that ends the listening too.
            client = redis.asyncio.Redis.from_url(
                settings.REDIS_URL, decode_responses=True, socket_timeout=3 * CHECK_SECONDS
            )
            async with client, client.pubsub() as channels, asyncio.TaskGroup() as jobs:
                await channels.subscribe(COUNTS)
                jobs.create_task(_follow_topics(channels))
                jobs.create_task(_listen(channels))
                jobs.create_task(_tell_counts(client))
        except* (redis.RedisError, OSError) as errors:
            log.warning("Lost Redis, so pages will catch up late: %s", errors.exceptions[0])
        await asyncio.sleep(1)


async def _follow_topics(channels: PubSub) -> None:
    """Stay subscribed to just the pages that have viewers here."""
    following: set[tuple[str, str]] = set()
    while True:
        hub.topics_changed.clear()
        wanted = set(hub.topics)
        if new := wanted - following:
            await channels.subscribe(*(f"{NOTICES}{feed} {key}" for feed, key in new))
        if gone := following - wanted:
            await channels.unsubscribe(*(f"{NOTICES}{feed} {key}" for feed, key in gone))
        following = wanted
        await asyncio.sleep(0.05)  # so that a rush of new pages is one comparison
        await hub.topics_changed.wait()


async def _listen(channels: PubSub) -> None:
    # Pages watched before this connection are left to the hub's check, which loads them in turn.
    from_before = set(hub.topics)
    async for heard in channels.listen():
        if heard["channel"] == COUNTS and heard["type"] == "message":
            process, counts = heard["data"].split(" ", 1)
            if process != PROCESS:
                hub.stream_counts.hear(process, json.loads(counts))
        # A subscription counts as a notice, since one may have gone by just before it.
        elif (
            heard["channel"] != COUNTS
            and heard["type"] != "unsubscribe"
            and heard["data"] != PROCESS
        ):
            feed, key = heard["channel"].removeprefix(NOTICES).split(" ", 1)
            if heard["type"] == "message" or (feed, key) not in from_before:
                hub.notify(feed, key)
            from_before.discard((feed, key))


async def _tell_counts(client: redis.asyncio.Redis) -> None:
    while True:
        await client.publish(COUNTS, f"{PROCESS} {json.dumps(hub.stream_counts.report())}")
        await asyncio.sleep(CHECK_SECONDS)
