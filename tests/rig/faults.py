"""Kills, stops or freezes one part of a running site, for the length of a block."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import NamedTuple

import psutil
import psycopg
import redis

from tests.rig.services import PostgreSQL, Redis, eventually
from tests.rig.site import Site
from tests.rig.stack import Stack


class Fault(NamedTuple):
    name: str
    happen: Callable[[], AbstractContextManager[None]]
    stops_everyone: bool = False
    spares_moves: bool = False  # so those at the drill's tables must stay prompt


def of_stack(stack: Stack) -> list[Fault]:
    return [
        Fault("kill -9 a web process", partial(_killed, stack, "web1")),
        Fault("kill -9 both workers", partial(_killed, stack, "turns", "slow")),
        Fault("kill -9 beat", partial(_killed, stack, "beat")),
        Fault("stop Redis", partial(_stopped, stack.redis)),
        Fault("freeze Redis", partial(frozen, stack.redis)),
        Fault("flush Redis", partial(_flushed, stack.redis)),
        Fault("restart PostgreSQL", partial(_stopped, stack.postgres), stops_everyone=True),
        Fault("freeze PostgreSQL", partial(frozen, stack.postgres), stops_everyone=True),
        Fault("hold up every move", partial(_moves_held_up, stack), stops_everyone=True),
        Fault("fill the disk", partial(_disk_full, stack), stops_everyone=True),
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
def frozen(server: Redis | PostgreSQL) -> Iterator[None]:
    parent = psutil.Process(server.process.pid)
    parent.suspend()
    children = parent.children()
    try:
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.suspend()
        yield
    finally:
        for process in (*children, parent):
            with suppress(psutil.NoSuchProcess):
                process.resume()


@contextmanager
def _moves_held_up(stack: Stack) -> Iterator[None]:
    """Keep moves from being stored, while every process lives and all else works."""
    with psycopg.connect(stack.env["DATABASE_URL"]) as connection:
        connection.execute("LOCK TABLE games_move IN EXCLUSIVE MODE")
        yield


@contextmanager
def _disk_full(stack: Stack) -> Iterator[None]:
    """Have PostgreSQL refuse new moves as on a full disk, where old rows can still change."""
    stack.sql(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'"
    )
    stack.sql("CREATE TRIGGER no_room BEFORE INSERT ON games_move EXECUTE FUNCTION no_room()")
    yield
    assert not all(stack.healthy(port) for port in stack.ports.values()), "it went unreported"
    stack.sql("DROP FUNCTION no_room CASCADE")


@contextmanager
def _flushed(server: Redis) -> Iterator[None]:
    with redis.Redis.from_url(server.url) as client:
        client.flushall()
        yield
        client.flushall()
        client.script_flush()
