"""Private tables, private profiles and children stay out of everything public."""

import pytest
from django.test import Client

from accounts.models import Player
from accounts.signing_in.tokens import new_token
from games.models import Rating
from games.ratings.ledger import month_of
from games.tables import seating
from games.tasks import settling
from goboom_site.personal.erasing import erase
from tests.conftest import account, browser_of
from tests.games.finished import QUICK, codes, listed, won_by
from tests.games.setups import played_out, table
from tests.rig.pages import Page

PAGES = ["", "matches/", "matches/export.csv", "challenge/"]
REPLIES = ["", "/matches", "/records", "/statistics"]


@pytest.fixture
def hermit(db):
    return account("Hermione", is_private=True)


@pytest.fixture
def child(ann):
    return Player.objects.create_user("mia.smith", display_name="Mimi", parent=ann)


@pytest.mark.parametrize("signed_in", [False, True])
def test_nothing_public_names_them(ann, ben, outsider, hermit, child, signed_in):
    private = [won_by(ann, ben, rated=True), won_by(ann, child, rated=True)]
    public = played_out(table(hermit, ann, setup={"public": True, "rated": True}, **QUICK))
    settling.settle(public.code)
    live = [table(hermit, ann, size=3, start=start, setup={"public": True}) for start in (0, 1)]
    Rating.objects.update(matches=30)
    client = browser_of(outsider) if signed_in else Client()
    headers = {"Authorization": f"Bearer {new_token(outsider, 'x')}"} if signed_in else {}
    month = month_of(public.finished_at)
    addresses = [
        *("/", "/lobby/", "/players/", "/players/?q=m", "/statistics/", "/players/ann/"),
        *("/leaderboards/", f"/leaderboards/classic/{month}/"),
        *(
            base + end
            for base in ("/history/", "/players/ann/matches/")
            for end in ("", "export.csv", "export.jsonl")
        ),
        *(f"/tables/{public.code}/{end}" for end in ("", "scores/", "replay/", "record.json")),
        *(f"/tables/{match.code}/{end}" for match in live for end in ("", "scores/")),
        *(f"/api/v1/{end}" for end in ("players", "matches", "records", "leaderboards/classic")),
        *(f"/api/v1/players/ann/{end}" for end in ("matches", "records", "statistics")),
        *(f"/api/v1/matches/{public.code}{end}" for end in ("", "/record")),
    ]
    for address in addresses:
        response = client.get(address, headers=headers)
        text = b"".join(response).decode().lower()
        assert response.status_code == 200, address
        for secret in ("hermione", "mimi", "mia.smith", *codes(*private)):
            assert secret not in text, address
    assert "Private player" in Page(client.get("/history/")).text
    seats = client.get(f"/api/v1/matches/{public.code}").json()["seats"]
    assert [bool(seat["rating"]) for seat in seats] == [False, True]
    refused = [
        *(f"/players/{name}/{end}" for name in ("hermione", "mia.smith") for end in PAGES),
        *(f"/api/v1/players/{name}{end}" for name in ("hermione", "mia.smith") for end in REPLIES),
        *(
            f"/api/v1/matches/{match.code}{end}"
            for match in private + live
            for end in ("", "/record")
        ),
    ]
    assert {client.get(address, headers=headers).status_code for address in refused} == {404}
    blocking = client.post(f"/tables/{public.code}/block/", {"seat": public.seated[0].pk})
    assert "Hermione" not in Page(blocking).html


def test_a_filter_cannot_lift_the_veil_or_confirm_a_username(ann, outsider, hermit, child):
    won_by(hermit, ann, public=True)
    won_by(ann, child)
    won_by(outsider, hermit)
    for viewer, handle in [
        (outsider, "hermione"),
        (outsider, f"~{hermit.pk}"),
        (outsider, f"~{child.pk}"),
        (ann, "hermione"),
        (ann, f"~{account('Stranger', is_private=True).pk}"),
    ]:
        response = browser_of(viewer).get(f"/players/ann/matches/?opponent={handle}")
        assert f"No public profile has the username {handle}" in Page(response).text


def test_those_who_sat_at_the_table_know_who_was_there(ann, hermit):
    match, client = won_by(hermit, ann, public=True), browser_of(ann)
    table(hermit, ann, setup={"public": True})
    for address in (
        "/",
        "/history/",
        "/matches/",
        *(f"/tables/{match.code}/{e}" for e in ("", "scores/")),
    ):
        page = Page(client.get(address))
        assert "Hermione" in page.text
        assert "Private player" not in page.text
        assert "hermione" not in page.html
    assert listed(client, f"/matches/?opponent=~{hermit.pk}") == codes(match)


def test_a_history_shows_public_tables_and_those_shared_and_a_parent_sees_all(
    ann, ben, outsider, child
):
    public, shared = won_by(ben, "tips", public=True), won_by(ben, ann)
    own = won_by(ben, "tips")
    assert listed(Client(), "/players/ben/matches/") == codes(public)
    assert listed(browser_of(outsider), "/players/ben/matches/") == codes(public)
    assert listed(browser_of(ann), "/players/ben/matches/") == codes(shared, public)
    assert listed(browser_of(ben), "/players/ben/matches/") == codes(own, shared, public)
    alone = won_by(child, "tips")
    assert listed(browser_of(ann), "/players/mia.smith/matches/") == codes(alone)
    assert listed(browser_of(child), "/players/ann/matches/") == []


def test_a_profile_is_made_private_and_public_again_on_the_account_page(ann):
    client = browser_of(ann)
    for form, status in (({"is_private": "on"}, 404), ({}, 200)):
        client.post("/account/", {"username": "ann", **form})
        assert Client().get("/players/ann/").status_code == status
        assert client.get("/players/ann/").status_code == 200


def test_a_watcher_cannot_block_their_way_to_a_private_name(hermit, outsider):
    match = table(hermit, size=3, start=False, setup={"public": True})
    sharer = seating.share_device(match.code, hermit, "Gran").seated[1]
    response = browser_of(outsider).post(f"/tables/{match.code}/block/", {"seat": sharer.pk})
    assert (response.status_code, outsider.blocks.count()) == (403, 0)


def test_deleting_an_account_changes_neither_the_records_nor_what_was_veiled(ann, ben, hermit):
    won_by(ann, ben, public=True, rated=True)
    won_by(hermit, ben, public=True, rated=True, held="KD KS")

    def read():
        return [Page(Client().get("/statistics/")).text] + [
            seat["rating"]
            for match in Client().get("/api/v1/matches").json()["items"]
            for seat in match["seats"]
        ]

    before = read()
    erase(ann), erase(hermit)
    text = before[0].replace("Private player", "Former player").replace("Ann", "Former player")
    assert read() == [text.replace("Players 2", "Players 1"), *before[1:]]


def test_a_parent_can_name_their_child_as_an_opponent(ann, child):
    match = won_by(ann, child)
    assert listed(browser_of(ann), "/matches/?username=mia.smith") == codes(match)
