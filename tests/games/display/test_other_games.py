"""Duel, Crazy Eights and the house rules, at the table."""

import re
from itertools import islice

import pytest

from games.engine.rulebook import GAMES
from games.models import ScoredCard
from tests.games.display.test_table_page import marked, seen_by
from tests.games.setups import moves, positions, rigged, table
from tests.rig.pages import Page


@pytest.fixture
def duel(ann, ben):
    return table(ann, ben, game="duel")


@pytest.mark.parametrize(
    ("hands", "stock", "told"),
    [
        (("3C", "4C"), "", "Ann starts, for holding the lowest card."),
        (("3C", "3H"), "9C 4C", "You turned up the lower card, so you start."),
        (("3C", "3H"), "", "no stock cards could settle it. Ann did not deal, and so starts."),
    ],
)
def test_a_duel_shows_how_the_starter_was_decided(duel, ben, hands, stock, told):
    page = seen_by(ben, rigged(duel, *hands, stock=stock))
    assert told in page.text
    assert marked(page, "turned") == (["nine of clubs"] if stock else [])


def test_twos_and_jokers_get_a_suit_picker_and_the_named_suit_is_shown(duel, ann, ben):
    match = rigged(duel, "2H XX XX 5C", "9S")
    page = seen_by(ann, match)
    assert page.moves == ["5C", *(f"{card}>{suit}" for card in ("2H", "XX") for suit in "CDHS")]
    assert "Now play spades" in seen_by(ben, moves(match, "2H>S")).text


def test_a_drawn_card_is_played_or_kept_and_the_opponent_cannot_tell_whether_it_fits(
    duel, ann, ben
):
    pages = []
    for drawn, offered in (("7H", {"7H", "pass"}), ("7C", {"pass"})):
        duel.rounds.get().moves.all().delete()
        duel = moves(rigged(duel, "3H 9C", "8S", stock=drawn), "3H draw")
        assert set(seen_by(ben, duel).moves) == offered
        assert ("Play it Keep it" in seen_by(ben, duel).text) == (drawn == "7H")
        pages.append(seen_by(ann, duel).text)
    assert pages[0] == pages[1]


def test_no_points_appear_anywhere_in_a_duel(ann):
    match = table(ann, "tips", game="duel", target=2)
    pages = [seen_by(ann, now) for now in islice(positions(match), 3)]
    pages += [seen_by(ann, now) for now in positions(match) if now.state.turn is None]
    pages.append(seen_by(ann, match, "scores/"))
    assert not any("point" in page.text.lower() for page in pages)
    assert not re.search(r"of \w+s:", pages[-1].text)
    assert set(ScoredCard.objects.values_list("points", flat=True)) == {0}


def test_a_blocked_round_is_no_boom(ann, ben):
    match = moves(rigged(table(ann, ben, game="eights"), "2H", "KD", stock="QC"), "pass pass")
    text = seen_by(ben, match).text
    assert "Nobody went out Everyone passed" in text
    assert "Boom!" not in text.partition("Crazy Eights at this table")[0]
    assert match.totals == [10, 0]


def test_open_hands_show_to_the_players_and_not_to_spectators(ann, ben):
    match = rigged(table(ann, ben, open_hands=True), "5D", "KD")
    assert marked(seen_by(ann, match), "shown") == ["king of diamonds"]
    assert marked(seen_by(None, match), "shown") == []


@pytest.mark.parametrize(("ahead", "status"), [(0, "playing"), (1, "finished")])
def test_two_players_pass_the_target_together(ann, ben, outsider, ahead, status):
    match = table(ann, ben, outsider, ending="finish_trick", target=10)
    match.seats.filter(player=ben).update(total=ahead)
    match = moves(rigged(match, "5D", "6D", "7D KS"), "5D 6D 7D")
    assert (match.totals, match.status) == ([10, 10 + ahead, 0], status)
    assert ScoredCard.objects.get().gained_by == [0, 1]
    assert ("Ben wins!" if ahead else "The best total is shared") in seen_by(ann, match).text


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_a_rules_page_with_real_cards(client, db, game):
    assert Page(client.get("/rules/")).find(href=f"/rules/{game}/")
    cards = {use["href"][-2:] for use in Page(client.get(f"/rules/{game}/")).find(tag="use")}
    sprite = client.get("/cards.svg").text
    assert len([card for card in cards if f'id="{card}"' in sprite]) > 10
    assert client.get("/rules/snap/").status_code == 404


def test_a_lone_move_counts_as_forced_but_never_after_a_draw(duel, ben):
    match = moves(rigged(duel, "3H 9C", "8S", stock="7C"), "3H")
    assert "data-forced" in seen_by(ben, match).html
    assert "data-forced" not in seen_by(ben, moves(match, "draw")).html
