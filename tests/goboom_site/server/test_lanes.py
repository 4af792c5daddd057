"""The queues in which requests wait for a thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from threading import Event

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.urls import reverse

from games.tables import heartbeat
from goboom_site.monitoring import database
from goboom_site.server import dispatcher as dispatching
from goboom_site.server import lanes, wsgi_bridge
from goboom_site.server.dispatcher import Dispatcher, NoDatabase
from goboom_site.server.lanes import Busy, ClientGone, Lane
from goboom_site.server.middleware import TURNED_AWAY


def on_a_loop(test):
    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop on this one
            thread.submit(asyncio.run, asyncio.wait_for(test(**fixtures), 30)).result()

    return run


async def begun(work):
    task = asyncio.create_task(work)
    await asyncio.sleep(0)
    return task


async def occupy(lane, threads=None):
    """Take a lane's threads, and return the event that frees them."""
    free = Event()
    free.tasks = [await begun(lane.run(free.wait)) for _ in range(threads or lane.threads)]
    return free


async def hung_up():
    return {"type": "http.disconnect"}


@pytest.fixture(scope="module")
def dispatcher():
    return Dispatcher(WSGIHandler())


def scope_of(method, address):
    path, _, query = address.partition("?")
    scope = {"method": method, "path": path, "query_string": query.encode()}
    return scope | {"http_version": "1.1", "headers": [(b"host", b"localhost")]}


def ask(dispatcher, method, address):
    return dispatcher.answer(scope_of(method, address), b"", asyncio.Event().wait)


@on_a_loop
async def test_work_runs_in_the_order_of_arrival_and_a_full_queue_refuses_more():
    lane, done = Lane("Test", threads=1, room=2, patience=30), []
    free = await occupy(lane)
    waiting = [await begun(lane.run(lambda n=n: done.append(n))) for n in (1, 2)]
    with pytest.raises(Busy):
        await lane.run(lambda: done.append(3))
    free.set()
    await asyncio.gather(*waiting)
    assert done == [1, 2]


@on_a_loop
async def test_work_gives_way_to_another_lane_but_not_for_ever(monkeypatch):
    first = Lane("First", threads=1, room=1, patience=30)
    second = Lane("Second", threads=1, room=1, patience=30, after=first)
    free = await occupy(first)
    assert await second.run(free.is_set) is False
    monkeypatch.setattr(lanes, "GIVE_WAY_SECONDS", 30)
    waiting = await begun(second.run(free.is_set))
    await asyncio.sleep(0.05)
    free.set()
    assert await waiting is True


@pytest.mark.parametrize("error", [Busy, ClientGone, NoDatabase])
@on_a_loop
async def test_work_that_was_given_up_while_it_waited_never_runs(error):
    lane, done = Lane("Test", threads=1, room=2, patience=0.01 if error is Busy else 30), []
    free = await occupy(lane)
    waiting = await begun(
        lane.run(lambda: done.append(1), hung_up if error is ClientGone else None)
    )
    if error is NoDatabase:
        lane.give_up(NoDatabase)
    with pytest.raises(error):
        await waiting
    lane.patience = 30
    free.set()
    await lane.run(lambda: done.append(2))
    await asyncio.gather(*free.tasks, return_exceptions=True)
    assert done == [2]


@on_a_loop
async def test_an_error_reaches_whoever_asked_and_costs_no_thread():
    lane = Lane("Test", threads=1, room=0, patience=0)
    with pytest.raises(ZeroDivisionError):
        await lane.run(lambda: 1 / 0)
    assert await lane.run(lambda: 1) == 1


@pytest.mark.parametrize(
    ("lane", "route", "arguments"),
    [
        *(("moves", f"table-{name}", ["c"]) for name in ("move", "ready", "go-on", "screen")),
        *(("moves", name, ["c"]) for name in ("table-back", "table-arrive", "api:make_move")),
        *(("passwords", name, []) for name in ("sign-in", "sign-up", "password-change", "family")),
        *(("passwords", name, []) for name in ("delete-account", "admin:login")),
        *(("passwords", name, [1]) for name in ("child", "delete-account", "owner", "club-cards")),
        ("passwords", "password-reset-choose", ["a", "b"]),
        *(("slow", name, []) for name in ("backup", "password-reset", "download-account")),
        *(("slow", name, [1]) for name in ("download-account", "club-import")),
        ("slow", "club-preview", ["c", 1]),
        ("slow", "event-print", ["c", "links"]),
        ("slow", "table-hint", ["c"]),
        ("pages", "table-resign", ["c"]),
    ],
)
def test_each_form_goes_to_the_lane_for_its_kind(dispatcher, lane, route, arguments):
    chosen = dispatcher.lane_for(scope_of("POST", reverse(route, args=arguments)))
    assert chosen is getattr(dispatcher, lane)


@pytest.mark.parametrize(
    ("lane", "route", "arguments"),
    [
        *(("tables", name, ["c"]) for name in ("table", "table-stream")),
        ("pages", "new-table", []),
        ("pages", "table-replay", ["c"]),
    ],
)
def test_looking_at_a_table_waits_with_neither_pages_nor_moves(dispatcher, lane, route, arguments):
    chosen = dispatcher.lane_for(scope_of("GET", reverse(route, args=arguments)))
    assert chosen is getattr(dispatcher, lane)


@on_a_loop
async def test_only_a_form_that_had_been_started_is_said_to_be_perhaps_saved(
    dispatcher, monkeypatch
):
    free, answer = Event(), wsgi_bridge.answer

    def hang(django, scope, body):
        return answer(django, scope, body) if TURNED_AWAY in scope else free.wait()

    monkeypatch.setattr(wsgi_bridge, "answer", hang)
    requests = [("POST", "/tables/c/resign/"), ("GET", "/"), ("POST", "/tables/c/resign/")]
    asked = [await begun(ask(dispatcher, *one)) for one in [*requests, ("GET", "/tables/c/")]]
    dispatcher.stop_waiting_for_the_database()
    answers = await asyncio.gather(*asked)
    free.set()
    while any(lane.running for lane in vars(dispatcher).values() if isinstance(lane, Lane)):
        await asyncio.sleep(0.01)
    assert [one.status for one in answers] == [503] * 4
    assert [b"may or may not" in one.body for one in answers] == [True, False, False, False]


@pytest.mark.parametrize("is_stalled", [False, True])
@on_a_loop
async def test_a_script_is_told_why_in_plain_text_and_whether_clocks_have_stopped(
    dispatcher, monkeypatch, is_stalled
):
    monkeypatch.setattr(heartbeat, "is_stalled", lambda: is_stalled)
    monkeypatch.setattr(database, "is_out_of_reach", lambda: True)
    scope = scope_of("GET", "/tables/c/")
    scope["headers"].append((b"hx-request", b"true"))
    answer = await dispatcher.answer(scope, b"", asyncio.Event().wait)
    assert answer.body == b"The site cannot reach its database. Your games are saved."
    assert (b"content-type", b"text/plain; charset=utf-8") in answer.headers
    assert ((b"clocks", b"stopped") in answer.headers) == is_stalled


@on_a_loop
async def test_with_no_room_for_pages_they_get_503_and_nothing_else_waits(dispatcher, monkeypatch):
    monkeypatch.setattr(dispatcher.pages, "room", 0)
    free = await occupy(dispatcher.pages)
    page, reply = [await ask(dispatcher, "GET", path) for path in ("/rules/", "/api/v1/players")]
    assert (page.status, reply.status) == (503, 503)
    assert b"very busy" in page.body
    assert reply.body.startswith(b'{"detail": "The site is very busy')
    assert (b"retry-after", b"5") in page.headers
    assert (await ask(dispatcher, "GET", "/static/js/site.js")).status == 200
    assert (await ask(dispatcher, "GET", "/healthz?alive")).status == 200
    assert await dispatcher.is_taking_moves()
    free.set()
    await asyncio.gather(*free.tasks)


@on_a_loop
async def test_one_move_that_hangs_means_that_moves_are_not_being_taken(dispatcher):
    free = await occupy(dispatcher.moves, threads=1)
    await asyncio.sleep(dispatching.PROMPT_SECONDS)
    assert not await dispatcher.is_taking_moves()
    free.set()
    await asyncio.gather(*free.tasks)
    assert await dispatcher.is_taking_moves()


@pytest.mark.django_db(transaction=True)
def test_a_move_tests_its_connection_only_if_that_has_been_idle(dispatcher, monkeypatch):
    connection, tested, scope = connections["default"], [], scope_of("GET", "/healthz")
    monkeypatch.setattr(connection, "is_usable", lambda: not tested.append(True))
    monkeypatch.setattr(connection, "health_check_enabled", False)
    monkeypatch.setattr(wsgi_bridge, "TRUSTED_SECONDS", 60)
    connection.ensure_connection()
    for idle, tests in [(True, 1), (False, 1), (True, 2)]:
        if idle:
            wsgi_bridge._thread.trusts_until = 0
        assert wsgi_bridge.answer_a_move(dispatcher.django, scope, b"").status == 200
        assert len(tested) == tests
