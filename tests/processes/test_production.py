"""The same code on PostgreSQL and Redis, with a separate worker."""

import re
import signal

import pytest
import redis

from tests.games.engine.positions import dealt
from tests.rig.services import eventually
from tests.rig.visitors import Visitor, two_at_a_table


@pytest.fixture(scope="module")
def site(new_site):
    with new_site(production=True) as running:
        yield running


def test_the_worker_plays_the_bots_and_redis_carries_word_of_it_but_no_cards(site):
    with redis.Redis.from_url(site.redis.url).pubsub(ignore_subscribe_messages=True) as notices:
        notices.psubscribe("goboom.live table *")
        guest = Visitor(site)
        table = guest.play_now()
        with guest.stream(table) as updates:
            for page in updates:
                if page.moves:
                    guest.post(f"{table}move/", move=page.moves[0], version=page.version)
                if page.status == "finished":
                    break
        heard = [eventually(notices.get_message) for _ in range(10)]
    assert page.status == "finished"
    assert {notice["channel"].decode().split()[-1] for notice in heard} == {table.split("/")[2]}
    speakers = {notice["data"].decode() for notice in heard}
    assert all(re.fullmatch("[0-9a-f]{16}", speaker) for speaker in speakers)
    assert len(speakers) > 1, "both the web process and the worker speak"
    assert not (site.folder / "data" / "goboom.sqlite3").exists()


def test_people_play_on_while_redis_is_frozen(site):
    ann, ben, table = two_at_a_table(site)
    site.rig(table, dealt("JD AS", "3D TH"))
    site.redis.process.send_signal(signal.SIGSTOP)
    try:
        with ben.stream(table) as updates:
            next(updates)
            ann.move_if_able(table)
            assert next(updates).moves == ["3D"]
    finally:
        site.redis.process.send_signal(signal.SIGCONT)


def test_a_bots_turn_that_redis_never_heard_of_is_played_when_it_returns(site):
    site.redis.stop()
    guest = Visitor(site)
    table = guest.play_now()
    guest.move_if_able(table)
    site.redis.start()
    guest.play_to_the_end(table)
    assert "carried on without Redis" in site.output()
