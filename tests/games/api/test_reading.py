import pytest
from django.test import Client

from accounts.models import Player, Token
from accounts.signing_in.tokens import new_token
from games.engine.records import verify_record
from games.history import Filters
from games.models import Rating
from tests.conftest import account, browser_of
from tests.games.finished import abandoned, codes, won_by
from tests.games.setups import played_out, table
from tests.rig.pages import Page


def bearing(player):
    return Client(headers={"Authorization": f"Bearer {new_token(player, 'test')}"})


def items(client, address):
    found, address = [], f"/api/v1/{address}"
    while address:
        reply = client.get(address).json()
        found, address = found + reply["items"], reply["next"]
    return found


def test_a_match_gives_its_seats_results_and_ratings(ann, ben):
    match = won_by(ann, ben, public=True, rated=True, on="2025-03-01")
    reply = Client().get(f"/api/v1/matches/{match.code}").json()
    assert (reply["finished_at"], reply["ended"]) == ("2025-03-01T00:00:00Z", None)
    assert reply["rules"] == match.rules.to_json()
    after = ann.ratings.get(month="").points
    assert reply["seats"][0] == {
        **{
            "number": 0,
            "name": "Ann",
            "username": "ann",
            "bot": None,
            "is_bot": False,
            "total": 1,
            "place": 1,
        },
        "result": {"outcome": "won", "rounds": 1, "rounds_won": 1, "draws": 0}
        | {"gained": 10, "given": 0, "best_boom": 10},
        "rating": {"before": 1500, "after": after},
    }
    assert Client().get("/api/v1/players/ANN").json()["ratings"] == [
        {"game": "classic", "rating": after, "matches": 1, "provisional": True}
    ]
    figures = Client().get("/api/v1/players/ben/statistics").json()
    assert (figures["lost"], figures["expected_wins"], figures["caught"]) == (1, 0.5, {"KD": 1})


def test_every_list_is_paged_and_keeps_its_filters(ann, ben, outsider):
    won = [won_by(ann, ben, public=True, rated=True) for _ in range(5)][::-1]
    won_by(outsider, ann, "tips", public=True)
    Rating.objects.update(matches=20)
    client = Client()
    for address in ("matches?size=2", "players/ann/matches?result=won", "records?kind=rated"):
        assert [one["code"] for one in items(client, f"{address}&limit=2")] == codes(*won)
    assert [one["username"] for one in items(client, "players?limit=2")] == ["ann", "ben", "olga"]
    assert [one["name"] for one in items(client, "players?q=LG")] == ["Olga"]
    board = items(client, "leaderboards/classic?limit=1")
    assert [(one["rank"], one["username"]) for one in board] == [(1, "ann"), (2, "ben")]
    assert items(client, "leaderboards/classic?month=2020-01") == []


def test_a_token_opens_private_matches_to_their_players_and_parents_only(ann, ben, outsider):
    child = account("Mimi", parent=ben)
    own, childs = played_out(table(ann, "tips", rounds=1)), abandoned(table(child, "tips"))
    for match, allowed in ((own, ann), (childs, ben)):
        address = f"/api/v1/matches/{match.code}/record"
        verify_record(bearing(allowed).get(address).json())
        for client in (Client(), bearing(outsider), browser_of(allowed)):
            assert client.get(address).status_code == 404
    assert [one["code"] for one in items(bearing(ann), "players/ann/records")] == codes(own)
    assert bearing(ann).get(f"/api/v1/matches/{table(ann, ben).code}/record").status_code == 404


def test_a_token_is_shown_once_stored_as_a_hash_and_revocable_by_its_owner(ann, ben):
    client = browser_of(ann)
    secret = Page(client.post("/account/tokens/", {"name": "Script"})).text.split("goboom_")[1][:40]
    program = Client(headers={"Authorization": f"Bearer goboom_{secret}"})
    assert program.get("/api/v1/me").json()["username"] == "ann"
    page = Page(client.get("/account/tokens/"))
    assert "Script Last used" in page.text
    assert secret not in page.html + str(list(Token.objects.values()))
    revoke = f"/account/tokens/{Token.objects.get().pk}/revoke/"
    browser_of(ben).post(revoke)
    assert program.get("/api/v1/matches").status_code == 200
    client.post(revoke)
    assert program.get("/api/v1/matches").status_code == 401
    assert Client().get("/api/v1/me").status_code == 401


def test_tokens_are_limited_and_not_for_children_or_the_suspended(ann):
    program = [bearing(ann) for _ in range(10)][-1]
    assert "10 tokens" in Page(browser_of(ann).post("/account/tokens/", {"name": "More"})).text
    child = browser_of(account("Mimi", parent=ann))
    assert child.post("/account/tokens/", {"name": "x"}).status_code == 403
    Player.objects.update(is_active=False)
    assert program.get("/api/v1/me").status_code == 401


@pytest.mark.parametrize(
    ("address", "named"),
    [
        ("matches?limit=101", "limit"),
        ("matches?game=poker", "game"),
        ("matches?before=zzz", "before"),
        ("matches?until=9999-12-31", "until"),
        ("matches?since=2025-02-02&until=2025-02-01", "until"),
        ("matches?result=won", "result"),
        ("matches/a%00", "code"),
        ("players?q=%00", "q"),
        ("players?page=99999999999999999999", "page"),
        ("players/ann/matches?opponent=nobody", "opponent"),
        ("players/ann/statistics?result=ahead", "result"),
        ("leaderboards/classic?month=May", "month"),
    ],
)
def test_bad_input_is_named(ann, address, named):
    response = Client().get(f"/api/v1/{address}")
    assert (response.status_code, response.json()["detail"].split(":")[0]) == (422, named)


def test_the_description_covers_every_route_and_says_where_a_token_is_optional(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert len(paths) == 23
    for address, path in paths.items():
        for operation in path.values():
            assert ({} in operation["security"]) != address.startswith("/api/v1/tables")
    names = [
        one["name"] for one in paths["/api/v1/players/{username}/matches"]["get"]["parameters"]
    ]
    assert set(vars(Filters())) < set(names)
    assert "no such address" in client.get("/api/v1/nope").json()["detail"]
