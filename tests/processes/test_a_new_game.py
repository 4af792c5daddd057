"""A game is its class, its templates and one line: the real site, with one that it never saw."""

import pytest

from games.engine.records import verify_record
from games.engine.rulebook import GAMES
from tests.games.tiny_game.game import Toss
from tests.rig.pages import Page
from tests.rig.services import eventually
from tests.rig.visitors import Visitor


@pytest.fixture(scope="module")
def site(new_site):
    with new_site(DJANGO_SETTINGS_MODULE="tests.games.tiny_game.settings") as running:
        yield running
        assert running.output().count("Traceback") == running.output().count("A bot gave no") == 0


def signed_up(site, name):
    visitor, password = Visitor(site), "knave of clubs"
    visitor.post("/sign-up/", username=name, password1=password, password2=password)
    return visitor


def test_it_is_offered_wherever_a_game_is_chosen(site):
    ann, _ben = signed_up(site, "ann"), signed_up(site, "ben")
    club = ann.post("/clubs/new/", name="Sample club").url.path
    forms = ["/tables/new/", "/lobby/", "/pad/", "/players/ben/challenge/", "/history/?game=duel"]
    for path in [*forms, f"{club}events/new/"]:
        assert ann.page(path).find(value="toss"), path
    assert "Throw your cards away" in ann.page("/rules/").text
    assert ann.page("/rules/toss/").find(href="/tables/new/?preset=toss")
    assert ann.page("/leaderboards/").find(href="/leaderboards/toss/")
    assert ann.http.get("/api/v1/leaderboards/toss").json() == {"items": [], "next": None}


def test_every_bot_plays_it_and_the_coach_gives_hints_but_no_review(site):
    cat = signed_up(site, "cat")
    table = cat.post("/tables/new/", preset="toss", **{"toss-players": 4}).url.path
    for level in ("gentle", "strong", "master"):
        cat.post(f"{table}bots/", level=level).raise_for_status()
    cat.post(f"{table}start/").raise_for_status()
    page = eventually(lambda: (page := cat.page(table)).moves and page)
    assert "Throw any card." in page.text
    assert page.find(id="heap")
    assert Page(cat.post(f"{table}hint/", version=page.version).text).find(id="hinted")

    cat.play_to_the_end(table)
    assert cat.page(table).find(id="rematch")
    assert not cat.page(table).find(id="ask-review")
    assert "The coach has not learnt this game" in cat.page(f"{table}review/").text


def test_a_rated_match_of_it_is_rated_listed_replayed_and_verified(site, monkeypatch):
    dan, eve = signed_up(site, "dan"), signed_up(site, "eve")
    table = dan.post("/tables/new/", preset="toss", rated="on").url.path
    eve.post(f"{table}sit/").raise_for_status()
    dan.post(f"{table}start/").raise_for_status()
    eventually(lambda: {one.move_if_able(table).status for one in (dan, eve)} == {"finished"})

    (rating,) = eventually(lambda: dan.http.get("/api/v1/players/dan").json()["ratings"])
    assert (rating["game"], rating["matches"]) == ("toss", 1)
    assert dan.page("/matches/?game=toss").find(href=f"{table}scores/")
    assert dan.page("/matches/statistics/").find(href="/matches/?game=toss&aids=without")
    assert dan.page(f"{table}replay/?move=end").find(id="heap")
    record = dan.http.get(f"{table}record.json").json()
    assert len(record["rounds"][0]["moves"].split()) == 5
    monkeypatch.setitem(GAMES, "toss", Toss())
    verify_record(record)


def test_a_tournament_of_it_runs_to_its_end(site):
    fay = signed_up(site, "fay")
    club = fay.post("/clubs/new/", name="Sample school").url.path
    form = {"name": "Sample cup", "format": "knockout", "table_size": 2, "preset": "toss"}
    event = fay.post(f"{club}events/new/", **form).url.path
    fay.post(f"{event}bots/", number=4, level="tips").raise_for_status()
    fay.post(f"{event}start/").raise_for_status()
    eventually(
        lambda: fay.http.get(f"{event}results.json").json()["event"]["stage"] == "finished", 60
    )
    assert len(fay.http.get(f"{event}results.json").json()["results"]) == 4
