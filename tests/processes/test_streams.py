import random
import socket
from contextlib import ExitStack

import pytest

from tests.games.engine.positions import dealt, redealt
from tests.rig.visitors import Visitor, two_at_a_table


def comes_to_an_end(updates):
    try:
        list(updates)
    except TimeoutError:
        return False
    return True


def test_a_stream_starts_with_the_current_table_and_brings_each_seat_its_own_view(site):
    ann, ben, table = two_at_a_table(site)
    site.rig(table, dealt("JD AS", "3D TH"))
    with ann.stream(table) as anns, ben.stream(table) as bens, Visitor(site).stream(table) as other:
        assert [next(updates).moves for updates in (anns, bens, other)] == [["JD", "AS"], [], []]
        ann.move_if_able(table)
        pages = [next(updates) for updates in (anns, bens, other)]
    assert [page.moves for page in pages] == [[], ["3D"], []]
    assert ["ten of hearts" in page.html for page in pages] == [False, True, False]
    assert ["ace of spades" in page.html for page in pages] == [True, False, False]
    assert all("jack of diamonds" in page.html for page in pages)


def test_redealing_the_hidden_cards_changes_nothing_in_the_stream(site):
    ann, _, table = two_at_a_table(site)
    state, chance, sent = dealt("JD 2C", "3D TH", stock="4C 5C 6H 7S"), random.Random(0), set()
    for _ in range(4):
        site.rig(table, redealt(state, 0, chance))
        with ann.stream(table) as updates:
            page = next(updates)
        sent.add(page.html.replace(f'"{page.version}"', '"N"'))
    assert len(sent) == 1


def test_a_change_that_nobody_announced_still_arrives(site):
    ann, _, table = two_at_a_table(site)
    with ann.stream(table) as updates:
        next(updates)
        site.rig(table, dealt("JD", "3D"))
        assert next(updates).moves == ["JD"]


def test_signing_out_ends_the_stream(site):
    maya, password = Visitor(site), "knave of clubs"
    maya.post("/sign-up/", username="Maya", password1=password, password2=password)
    with maya.stream(maya.play_now()) as updates:
        next(updates)
        maya.post("/sign-out/")
        assert comes_to_an_end(updates)


@pytest.mark.parametrize("change", ["password = 'reset'", "is_active = false"])
def test_a_new_password_or_a_suspension_ends_the_stream(site, change):
    ann, _, table = two_at_a_table(site)
    with ann.stream(table) as updates:
        next(updates)
        site.sql(f"UPDATE accounts_player SET {change}")
        assert comes_to_an_end(updates)


def test_a_stream_checks_the_host_like_any_page(site):
    ann, _, table = two_at_a_table(site)
    response = ann.http.get(f"{table}stream/", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400


def test_open_streams_and_stalled_uploads_do_not_hold_up_the_site(site):
    ann, _, table = two_at_a_table(site)
    with ExitStack() as open_connections:
        for _ in range(20):
            next(open_connections.enter_context(ann.stream(table)))
            upload = socket.create_connection(("127.0.0.1", site.port))
            open_connections.enter_context(upload).sendall(
                b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n"
                b"Cookie: csrftoken=" + b"a" * 32 + b"\r\n"
                b"Content-Type: application/x-www-form-urlencoded\r\n\r\nuser"
            )
        assert site.healthy()


def test_an_oversized_request_is_refused_with_the_limit(site):
    response = Visitor(site).post("/sign-in/", username="x" * 70_000)
    assert (response.status_code, response.text) == (
        413,
        "That is too much to send. The limit is 64 KB.",
    )


def test_only_an_entrant_list_may_be_larger(site):
    guest, pasted = Visitor(site), "x" * 70_000
    assert guest.post("/clubs/any/roster/import/", pasted=pasted).status_code != 413
    assert guest.post("/clubs/any/roster/merge/", pasted=pasted).status_code == 413
    assert guest.post("/nowhere/", pasted=pasted).status_code == 413
