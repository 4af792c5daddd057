"""Every limit, through the requests that spend it."""

import time
from unittest.mock import Mock

import pytest
from django.test import Client

from accounts import limits
from accounts.limits import Limit, counters
from accounts.models import Player
from games.live import counts, hub
from games.models import Match, Move
from games.tasks import reviews
from tests.accounts.limits.doors import DOORS, Asker
from tests.conftest import PASSWORD, account
from tests.games.finished import won_by
from tests.games.setups import fresh, rigged, table
from tests.rig.pages import Page

pytestmark = pytest.mark.django_db

ELSEWHERE = "192.0.2.2"


@pytest.fixture
def lower(monkeypatch):
    """Views hold their limits from the start, so it is the allowance that is changed."""
    real = Limit.allowances

    def to(limit, **numbers):
        def allowances(self, *asker):
            return real(self._replace(**numbers) if self is limit else self, *asker)

        monkeypatch.setattr(Limit, "allowances", allowances)

    return to


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It stands still, so that no count runs out on a slow machine."""
    still = Mock(now=float(int(time.monotonic())))
    still.monotonic = lambda: still.now
    for module in (counters, counts):
        monkeypatch.setattr(module, "time", still)
    monkeypatch.setattr(counters, "local", counters.LocalCounters())
    monkeypatch.setattr(hub, "stream_counts", counts.StreamCounts())
    return still


def check_refused(response, limit):
    assert response.status_code == 429
    assert int(response["Retry-After"]) == (limit.seconds or 10)
    is_api = response.request["PATH_INFO"].startswith("/api/")
    said = response.json()["detail"] if is_api else Page(response).text
    assert f"{limit.message}{' Try again in ' if limit.seconds else ''}" in said


def test_no_limit_is_left_out_of_these_tests():
    held = {limits.OPEN_STREAMS, limits.WAITING_REVIEWS, limits.BOTS_TABLES}
    named = [one for one in vars(limits).values() if isinstance(one, Limit)]
    assert set(named) == DOORS.keys() | held
    assert len({limit.name for limit in named}) == len(named), "two would share their counts"


@pytest.mark.parametrize(
    ("limit", "door", "scope"),
    [
        pytest.param(limit, door, scope, id=f"{limit.name}-{name}-{scope}")
        for limit, doors in DOORS.items()
        for number, (name, door) in enumerate(doors.items())
        for scope in ("each", "address")
        if getattr(limit, scope) and (scope == "each" or number == 0)
    ],
)
def test_a_limit_says_when_to_come_back_and_spares_others(lower, settings, limit, door, scope):
    settings.CAN_SEND_MAIL = True
    lower(limit, **{scope: 1})
    greedy, neighbour = Asker(), Asker()
    assert door(greedy).status_code != 429
    check_refused(door(greedy if scope == "each" else neighbour), limit)
    assert door(neighbour if scope == "each" else Asker(ELSEWHERE)).status_code != 429


def test_only_so_many_reviews_wait_for_one_player(ben):
    greedy = Asker()
    for _ in range(limits.WAITING_REVIEWS.each):
        reviews.ask(won_by(greedy.player, ben), greedy.player)
    check_refused(greedy.post(f"{greedy.finished}review/"), limits.WAITING_REVIEWS)
    assert (other := Asker()).post(f"{other.finished}review/").status_code == 302


def test_a_bot_opens_only_so_many_tables(monkeypatch):
    monkeypatch.setattr(limits, "BOTS_TABLES", limits.BOTS_TABLES._replace(each=1))
    greedy, new = Asker(), ("tables", {"open_seats": 1})
    assert greedy.api(*new).status_code == 200
    check_refused(greedy.api(*new), limits.BOTS_TABLES)
    assert Asker().api(*new).status_code == 200


def test_streams_in_another_process_count_until_it_falls_silent(clock):
    greedy, stream = Asker(), "/lobby/stream/"
    hub.stream_counts.hear("other", {f"open:each:{greedy.player.pk}": limits.OPEN_STREAMS.each})
    check_refused(greedy.get(stream), limits.OPEN_STREAMS)
    assert Asker().get(stream).status_code == 200
    clock.now += counts.FORGOTTEN
    assert greedy.get(stream).status_code == 200


def test_a_bots_wait_counts_among_the_streams_of_its_address():
    greedy = Asker()
    code = greedy.api("tables", {"open_seats": 1}).json()["code"]
    hub.stream_counts.hear("other", {f"open:at:{greedy.address}": limits.OPEN_STREAMS.address})
    check_refused(greedy.api(f"tables/{code}/turn"), limits.OPEN_STREAMS)
    assert Asker(ELSEWHERE).get("/lobby/stream/").status_code == 200


def test_a_refused_move_changes_nothing_and_can_be_made_after_the_wait(lower, clock, ben):
    lower(limits.MOVES, each=1)
    ann = Asker()
    match = rigged(table(ann.player, ben), "5D 2C", "9D KD")
    address, move = f"{match.get_absolute_url()}move/", {"move": "5D", "version": match.version}
    ann.post(address)
    refused = ann.client.post(address, move, headers={"HX-Request": "true"})
    check_refused(refused, limits.MOVES)
    assert (Page(refused).moves, fresh(match).version) == (["2C", "5D"], match.version)
    clock.now += int(refused["Retry-After"])
    ann.post(address, **move)
    assert Move.objects.count() == 1


def test_what_is_refused_does_not_use_up_the_allowance_of_the_address(lower):
    lower(limits.API, each=1, address=2)
    greedy = Asker()
    assert [greedy.api("me").status_code for _ in range(3)] == [200, 429, 429]
    assert Asker().api("me").status_code == 200


def test_wrong_tokens_count_against_the_address(lower, settings, client):
    settings.DEBUG = True  # with which the API's library would answer 500
    lower(limits.API, address=1)
    headers = {"Authorization": "Bearer wrong"}
    assert client.get("/api/v1/me", headers=headers).status_code == 401
    check_refused(client.get("/api/v1/me", headers=headers), limits.API)


def test_wrong_passwords_in_any_spelling_lock_one_address_out_and_keep_the_form(lower):
    lower(limits.WRONG_PASSWORDS, each=2)
    stranger, owner = Asker(), Asker(ELSEWHERE)
    owner.name = account("Mia").username
    for stranger.name in ("MIA", "Mİa"):
        stranger.sign_in("wrong")
    stranger.name = "mia"
    check_refused(refused := stranger.sign_in(PASSWORD), limits.WRONG_PASSWORDS)
    assert Page(refused).find(name="username", value="mia")
    assert [owner.sign_in(PASSWORD).status_code for _ in range(3)] == [302] * 3
    assert "mia" not in str(counters.local.counts)


def test_a_refused_sign_up_keeps_its_form_and_makes_no_account(lower):
    lower(limits.SIGN_UPS, address=1)
    Asker().sign_up()
    assert Page(Asker().sign_up()).find(name="username")[0]["value"].startswith("new")
    assert Player.objects.filter(username__startswith="new").count() == 1


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("2001:db8::1", "2001:db8::2", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 200),
        ("192.0.2.1", "::ffff:192.0.2.1", 429),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 200),
    ],
)
def test_a_households_ipv6_network_is_one_address(lower, client, first, second, status):
    lower(limits.WRONG_CODES, address=1)
    client.get("/join/?code=000000", REMOTE_ADDR=first)
    assert client.get("/join/?code=000000", REMOTE_ADDR=second).status_code == status


def test_sixty_members_sign_up_sit_and_play_from_one_address():
    browser, cookies = Client(), {}  # one for all, since each new one loads the middleware

    def ask(name, path, **data):
        browser.cookies = cookies.setdefault(name, type(browser.cookies)())
        response = browser.post(path, data) if data else browser.get(path)
        assert response.status_code < 400, (name, path)
        return response

    for number in range(15):
        host, *others = names = [f"member{number}{letter}" for letter in "abcd"]
        for name in names:
            ask(name, "/sign-up/", username=name, password1=PASSWORD, password2=PASSWORD)
        link = ask(host, "/tables/new/", preset="quick", players=4).url
        match = Match.objects.latest("pk")
        for name in others:
            ask(name, f"/join/?code={match.join_code}")
            ask(name, f"{link}sit/", sit="down")
        ask(host, f"{link}start/", go="on")
        match = rigged(fresh(match), "5D 2C", "9D 3C", "KD 4C", "2D 5C")
        for name, card in zip(names, ("5D", "9D", "KD", "2D"), strict=True):
            ask(name, f"{link}move/", move=card, version=fresh(match).version)
    assert Move.objects.count() == Player.objects.filter(is_guest=False).count() == 60


def test_no_address_is_full_before_sixty_people_have_each_asked_three_times():
    shared = [limit for limit in (*DOORS, limits.OPEN_STREAMS) if limit.address]
    few = {limit for limit in shared if limit.address < 180}
    assert few == {limits.SIGN_IN_CARDS, limits.RESET_MAILS}
