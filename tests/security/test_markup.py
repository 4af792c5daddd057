"""Names stay text in what is pushed to open pages, and in what htmx fetches."""

import pytest

from games.display.lobby import lobby_feed
from games.display.table import table_feed
from games.live import Viewer
from tests.security.checks import AS_TEXT, faults_of, faults_of_html, faults_of_policy, html_of
from tests.security.walking import ask
from tests.security.world import MARKUP, ROLES
from tournaments.display.event import event_feed
from tournaments.display.room.desk import desk_feed
from tournaments.display.room.projector import projector_feed

FEEDS = [
    (table_feed, "{waiting} {public} {called} {playing} {between} {finished} {rated}"),
    (lobby_feed, "all"),
    (event_feed, "{coming} {checking} {running} {paused} {shown} {night} {over}"),
    (desk_feed, "{drafted} {night}"),
    (projector_feed, "{night} {over}"),
]


@pytest.mark.parametrize(
    ("feed", "key"),
    [
        pytest.param(feed, key, id=f"{feed.name}-{key}")
        for feed, keys in FEEDS
        for key in keys.split()
    ],
)
def test_a_feed_keeps_markup_as_text(world, feed, key):
    viewers = [
        Viewer(world.names.get(role), role == "anonymous", "en", "http://testserver")
        for role in ROLES
    ]
    _version, pages = feed.render(world.fill(key), viewers)
    assert pages
    for html in map(str, pages.values()):
        assert list(faults_of_html(html)) == []
        assert AS_TEXT in html


@pytest.mark.parametrize(
    "address",
    ["/", "/lobby/", "/tables/{playing}/", "/tables/{finished}/replay/", "/seat/{seat_key}/"],
)
def test_a_part_of_a_page_keeps_markup_as_text(world, address):
    response = ask(world, "member", "get", address, HX_Request="true")
    assert list(faults_of(response)) == []
    assert AS_TEXT in html_of(response)
    assert "<html" not in html_of(response)


def test_a_message_on_the_next_page_keeps_markup_as_text(world, client):
    client.force_login(world.players["member"])
    response = client.post(world.fill("/family/{child}/play/"), follow=True)
    assert list(faults_of(response)) == []
    assert f"This device is now child{AS_TEXT}" in html_of(response)


@pytest.mark.parametrize(
    "html",
    [
        f"<title>{MARKUP}</title>",
        AS_TEXT.replace("&", "&amp;"),
        "<script>go()</script>",
        "<style></style>",
        '<p style="color: red">',
        '<p onclick="go()">',
        '<p hx-on:click="go()">',
        '<p hx-vals="js:{a: 1}">',
        '<p hx-trigger="click[ctrlKey]">',
        '<a href=" JavaScript:go()">',
    ],
)
def test_the_check_of_pages_notices(html):
    assert list(faults_of_html(html))


@pytest.mark.parametrize(
    "policy",
    [
        "",
        "default-src *",
        "default-src 'self' 'unsafe-eval'",
        "default-src 'self'; script-src-attr 'unsafe-inline'",
    ],
)
def test_the_check_of_policies_notices(policy):
    assert list(faults_of_policy(policy))
