"""What the hub tells its streams, and what may not hold that up."""

import asyncio
from inspect import getmodule
from threading import Event
from unittest.mock import Mock

import pytest

from games.display.table import table_feed
from games.live import Viewer, relay, stream
from games.live.hub import Hub
from games.live.subscribers import FEW_SUBSCRIBERS, Subscriber
from tests.goboom_site.server.test_lanes import begun, on_a_loop

VIEWER = Viewer(None, False, "en", "")
STALLED, ALL_CLEAR = b"event: pulse\ndata:stalled\n\n", b"event: pulse\ndata:\n\n"


class Counter:
    """A feed whose pages show their version, once it is free to draw them."""

    def __init__(self, name):
        self.name, self.version, self.free = name, 1, Event()
        self.free.set()

    def versions(self, keys):
        return dict.fromkeys(keys, self.version)

    def render(self, key, viewers):
        self.free.wait(10)
        return self.version, dict.fromkeys(viewers, str(self.version))


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setattr(stream, "hub", Hub())
    return stream.hub


def soon(events):
    return asyncio.wait_for(anext(events), 2)


async def waiting_for(events):
    task = asyncio.create_task(soon(events))
    await asyncio.sleep(0.01)
    return task


@on_a_loop
async def test_the_all_clear_is_sent_even_if_an_update_comes_with_it(hub):
    subscriber = Subscriber(Counter("table"), "a", VIEWER, None, ())
    events = stream._events(subscriber, None, None)
    await soon(events)
    waiting = await waiting_for(events)
    hub.stalled = True
    subscriber.wake()
    assert await waiting == STALLED
    waiting = await waiting_for(events)
    hub.stalled = False
    subscriber.offer(2, "2")
    assert {await waiting, await soon(events)} == {b"event: update\ndata: 2\n\n", ALL_CLEAR}


@on_a_loop
async def test_a_stream_opened_during_a_stall_is_told_at_once(hub):
    hub.stalled = True
    events = stream._events(Subscriber(Counter("table"), "a", VIEWER, None, ()), None, None)
    assert STALLED in {await soon(events), await soon(events)}


@on_a_loop
async def test_events_that_are_slow_to_draw_hold_up_neither_tables_nor_the_check(hub, monkeypatch):
    monkeypatch.setattr(getmodule(Hub), "CHECK_SECONDS", 0.01)
    event, table = Counter("event"), Counter(table_feed.name)
    event.free.clear()
    for key in "abc":
        hub.join(Subscriber(event, key, VIEWER, None, ()))
    hub.join(player := Subscriber(table, "a", VIEWER, None, ()))
    await begun(hub.run())
    try:
        assert await player.news(2) == "1"
        table.version = 2  # with no notice, so only the check can find it
        assert await player.news(2) == "2"
    finally:
        event.free.set()


@on_a_loop
async def test_a_page_with_many_viewers_is_sent_to_a_few_at_a_time(hub):
    event = Counter("event")
    subscribers = [Subscriber(event, "a", VIEWER, None, ()) for _ in range(3 * FEW_SUBSCRIBERS)]
    for subscriber in subscribers:
        hub.join(subscriber)
    served = set()
    while not hub.topics["event", "a"].refreshing.done():
        await asyncio.sleep(0)
        served.add(sum(subscriber.unsent == "1" for subscriber in subscribers))
    assert served - {0} == {FEW_SUBSCRIBERS * rounds for rounds in (1, 2, 3)}


@on_a_loop
async def test_tables_that_all_changed_unannounced_are_loaded_in_turn_and_hold_up_no_other(hub):
    table = Counter(table_feed.name)
    players = [Subscriber(table, key, VIEWER, None, ()) for key in "abcdef"]
    for player in players:
        hub.join(player)
    assert [await player.news(2) for player in players] == ["1"] * 6
    table.version = 2
    table.free.clear()
    await hub._catch_up()
    await asyncio.sleep(0.05)
    await asyncio.wait_for(hub._catch_up(), 2)  # which needs one of the two threads
    assert sum(not topic.refreshing.done() for topic in hub.topics.values()) == 1
    table.free.set()
    assert [await player.news(2) for player in players] == ["2"] * 6


@on_a_loop
async def test_subscribing_again_after_losing_redis_loads_no_page(monkeypatch):
    async def listen():
        for kind, key in [("subscribe", "old"), ("subscribe", "new"), ("message", "old")]:
            yield {"type": kind, "channel": f"{relay.NOTICES}table {key}", "data": 1}

    monkeypatch.setattr(relay, "hub", Mock(topics={("table", "old"): None}))
    await relay._listen(Mock(listen=listen))
    assert [call.args[1] for call in relay.hub.notify.call_args_list] == ["new", "old"]
