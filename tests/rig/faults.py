"""Kills, stops or freezes one part of a running site, for the length of a block."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import NamedTuple

import psutil
import redis

from tests.rig.services import PostgreSQL, Redis, eventually
from tests.rig.site import Site
from tests.rig.stack import Stack


class Fault(NamedTuple):
    name: str
    happen: Callable[[], AbstractContextManager[None]]
    stops_everyone: bool = False


def of_stack(stack: Stack) -> list[Fault]:
    return [
        Fault("kill -9 a web process", partial(_killed, stack, "web1")),
        Fault("kill -9 both workers", partial(_killed, stack, "turns", "slow")),
        Fault("kill -9 beat", partial(_killed, stack, "beat")),
        Fault("stop Redis", partial(_stopped, stack.redis)),
        Fault("freeze Redis", partial(_frozen, stack.redis)),
        Fault("flush Redis", partial(_flushed, stack.redis)),
        Fault("restart PostgreSQL", partial(_stopped, stack.postgres), stops_everyone=True),
        Fault("kill -9 the proxy", partial(_killed, stack, "caddy"), stops_everyone=True),
    ]


def of_embedded(site: Site) -> list[Fault]:
    return [Fault("kill -9 the server", partial(_unplugged, site), stops_everyone=True)]


@contextmanager
def _killed(stack: Stack, *names: str) -> Iterator[None]:
    for name in names:
        stack.kill(name)
    yield
    for name in names:
        stack.up(name)
    eventually(lambda: all(stack.has_started(name) for name in names), 120)


@contextmanager
def _unplugged(site: Site) -> Iterator[None]:
    site.kill("serve")
    yield
    site.serve()


@contextmanager
def _stopped(server: Redis | PostgreSQL) -> Iterator[None]:
    server.stop()
    try:
        yield
    finally:
        server.start()


@contextmanager
def _frozen(server: Redis) -> Iterator[None]:
    process = psutil.Process(server.process.pid)
    process.suspend()
    try:
        yield
    finally:
        process.resume()


@contextmanager
def _flushed(server: Redis) -> Iterator[None]:
    with redis.Redis.from_url(server.url) as client:
        client.flushall()
        yield
        client.flushall()
        client.script_flush()
