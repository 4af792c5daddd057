"""A profile's story: the person, the best moments and the recent matches."""

import pytest
from django.test import Client

from accounts.models import Player
from games.history import bests
from games.models import Rating, RatingChange
from games.models.bots import BY_STRENGTH, SITE_BOTS
from tests.conftest import account, browser_of
from tests.games.finished import codes, listed, won_by
from tests.games.setups import played_out, table
from tests.rig.pages import Page


def moments(client, address="/players/ann/"):
    """The text and the address of each moment, by its key."""
    tiles = [part.split("</a>")[0] for part in Page(client.get(address)).html.split('id="best-')]
    pages = {tile.split('"')[0]: Page(f'<a id="{tile}') for tile in tiles[1:]}
    return {key: (page.text, page.find(tag="a")[0]["href"]) for key, page in pages.items()}


def scores(match):
    return f"/tables/{match.code}/scores/"


def test_the_person_comes_first_and_the_figures_last(ann, ben):
    won_by(ann, ben, rated=True)
    text = Page(browser_of(ben).get("/players/ann/")).text
    parts = ["Challenge", "Ratings", "Best moments", "Recent matches", "Statistics", "Filters"]
    assert sorted(parts, key=text.index) == parts
    filtered = Page(browser_of(ben).get("/players/ann/?kind=rated"))
    assert filtered.find(id="figures")
    assert not filtered.find(id="moments")


def test_each_moment_leads_to_where_it_happened(ann, ben, outsider, monkeypatch):
    monkeypatch.setattr(bests, "PROVISIONAL_MATCHES", 1)
    won_by(outsider, ben, rated=True)
    streak = [won_by(ann, outsider, rated=True), won_by(ann, ben, rated=True, held="KD KS")]
    won_by(ben, ann, rated=True)
    won_by(ann, "expert")
    client = browser_of(ann)
    found = moments(client, "/matches/statistics/")
    peak, beaten = ann.rating_changes.get(number=2), outsider.rating_changes.get(number=2)
    assert found["peak"] == (f"Highest rating {peak.after} Go Boom", scores(streak[1]))
    assert found["win"] == (f"Best win Olga rated {beaten.before}", scores(streak[0]))
    assert listed(client, found["streak"][1]) == codes(*streak[::-1])
    assert found["boom"][0] == "Biggest Boom 20 points in one deal"
    assert client.get(found["boom"][1]).url.startswith(f"/tables/{streak[1].code}/replay/")


@pytest.mark.parametrize(("harder", "easier"), [("expert", "comet"), ("master", "expert")])
def test_the_best_win_is_over_the_harder_bot_whether_a_level_or_a_character(ann, harder, easier):
    best, latest = won_by(ann, "tips"), won_by(ann, "tips")
    for match, bot in ((best, harder), (latest, easier)):
        match.seats.filter(player=None).update(bot=bot)
    assert moments(browser_of(ann))["win"][1] == scores(best)
    assert sorted(BY_STRENGTH) == sorted(SITE_BOTS)


def test_a_provisional_rating_is_no_moment_and_no_moment_is_told_twice(ann, ben):
    won_by(ann, ben, rated=True), won_by(ann, ben, rated=True)
    assert set(moments(browser_of(ann))) == {"boom", "streak", "win"}
    page = Page(browser_of(ann).get("/players/ann/"))
    assert page.find(id="boom") + page.find(id="longest") == []


def test_a_profile_offers_to_accept_whoever_has_asked_and_then_tags_the_friend(ann, ben):
    browser_of(ben).post("/friends/ask/", {"player": ann.pk})
    client = browser_of(ann)
    text = Page(client.get("/players/ben/")).text
    assert ("Accept as a friend" in text, "Ben Friend" in text) == (True, False)
    client.post("/friends/ask/", {"player": ben.pk})
    text = Page(client.get("/players/ben/")).text
    assert ("Accept as a friend" in text, "Ben Friend" in text) == (False, True)


def test_the_biggest_boom_is_replayed_at_the_end_of_its_own_deal(ann, ben):
    match = played_out(table(ann, ben, rounds=6, hand_size=3))
    best = match.results.order_by("-best_boom").first()
    shown = browser_of(best.player).get("/matches/boom/", follow=True)
    played = match.rounds.get(number=Page(shown).find(id="table")[0]["data-round"])
    assert played.scores[best.number] == best.best_boom
    assert "move=end" in shown.redirect_chain[0][0]


def test_without_ratings_the_best_win_is_against_the_hardest_bot_of_late(ann, monkeypatch):
    hardest, latest = won_by(ann, "gentle", "strong"), won_by(ann, "tips")
    won_by(account("Sample"), ann, "expert")
    found = moments(browser_of(ann))
    assert "peak" not in found
    assert (found["win"][0].endswith("Clever bot"), found["win"][1]) == (True, scores(hardest))
    monkeypatch.setattr(bests, "RECENT_WINS", 1)
    text, address = moments(browser_of(ann))["win"]
    assert (text.startswith("Best recent win"), address) == (True, scores(latest))


def test_a_strangers_moments_tell_of_no_private_table_or_private_player(ann, ben, monkeypatch):
    monkeypatch.setattr(bests, "PROVISIONAL_MATCHES", 1)
    hermit = account("Hermione", is_private=True)
    public = won_by(ann, ben, rated=True, public=True, held="KD KS")
    veiled = won_by(ann, hermit, rated=True, public=True)
    RatingChange.objects.filter(player=hermit).update(before=2000)
    won_by(ann, ben, rated=True, held="KD KS KH")
    found = moments(Client())
    assert (found["win"][1], found["peak"][1]) == (scores(public), scores(veiled))
    assert found["peak"][0].startswith("Highest at a public table")
    assert moments(browser_of(ann))["win"][1] == scores(veiled), "she sat there, and knows who"
    assert found["boom"][0].startswith("Biggest Boom 20 ")
    assert public.code in Client().get(found["boom"][1]).url


def test_somebody_with_no_match_is_offered_one_and_no_filters(ann, ben):
    own = Page(browser_of(ann).get("/matches/statistics/"))
    other = Page(browser_of(ben).get("/players/ann/"))
    assert ["Play now" in page.text for page in (own, other)] == [True, False]
    assert "Filters" not in own.text + other.text
    assert browser_of(ann).get("/matches/boom/").url == "/matches/statistics/"


@pytest.mark.parametrize(("name", "place"), [("ann", "/me/"), ("ben", "/leaderboards/")])
def test_the_bar_marks_me_for_ones_own_profile_at_its_public_address(ann, ben, name, place):
    for end in ("", "matches/"):
        page = Page(browser_of(ann).get(f"/players/{name}/{end}"))
        assert [one["href"] for one in page.find(**{"aria-current": "true"})] == [place]


def test_my_matches_begins_with_the_tables_under_way_and_then_goes_by_day(ann, ben):
    won_by(ann, ben, on="2025-03-01"), won_by(ben, ann), won_by(ann, ben)
    playing = table(ann, ben)
    page = Page(browser_of(ann).get("/matches/"))
    assert page.find(href=playing.get_absolute_url())
    assert page.text.index("Under way") < page.text.index("Today") < page.text.index("1 Mar 2025")
    assert page.text.count("Today") == 1


def test_the_first_three_stand_on_the_podium_and_the_viewers_row_is_marked(db):
    def board(client):
        top, _, rest = Page(client.get("/leaderboards/")).html.partition('id="ranked"')
        return Page(top.split('<ol id="leaders">')[1].split("</ol>")[0]).text, Page(rest)

    assert board(Client())[0] == "1 Nobody yet 2 Nobody yet 3 Nobody yet"
    players = Player.objects.bulk_create(Player(username=f"p{n}") for n in range(5))
    Rating.objects.bulk_create(
        Rating(player=one, game="classic", mu=2000 - n, matches=20) for n, one in enumerate(players)
    )
    top, rest = board(browser_of(players[4]))
    assert top == "1 p0 2000 20 matches 2 p1 1999 20 matches 3 p2 1998 20 matches"
    assert "Played 4 p3 1997 20 5 p4" in rest.text
    assert [row.get("class") for row in rest.find(tag="tr")[1:]] == [None, "own"]
