from collections import Counter

import pytest

from games import engine
from games.engine import IllegalMove
from tests.games.engine.positions import dealt, legal, play


def duel(*hands, **options):
    """Seat 1 dealt."""
    return dealt(*hands, game="duel", **options)


def test_the_pack_is_two_to_ten_in_four_suits_and_two_jokers():
    pack = engine.Shuffler("seed").pack(engine.read_rules({"game": "duel"}, 2), 1)
    assert Counter(card[0] for card in pack) == dict.fromkeys("23456789T", 4) | {"X": 2}


@pytest.mark.parametrize(("hand_size", "stock"), [(7, 24), (19, 0)])
def test_seven_cards_leave_a_stock_and_nineteen_are_the_whole_pack(hand_size, stock):
    rules = engine.read_rules({"game": "duel", "hand_size": hand_size}, 2)
    assert len(engine.deal(rules, 0, engine.Shuffler("seed").pack(rules, 1)).stock) == stock


def test_the_lowest_rank_starts_with_any_card_and_jokers_are_highest():
    state = duel("XX XX", "TC TH", stock="3C 4C")
    assert (state.turn, legal(state), state.stock) == (1, "TC TH", ("3C", "4C"))
    assert duel("3C TC", "4C 5C").turn == 0


@pytest.mark.parametrize(("pair", "starter"), [("4C 9C", 0), ("9C 4C", 1), ("XX TC", 1)])
def test_with_equal_lowest_ranks_the_lower_turned_card_starts_non_dealer_first(pair, starter):
    assert duel("3C", "3H", stock=pair).turn == starter


def test_pairs_are_turned_until_one_decides_and_go_under_the_stock_in_order():
    state = duel("3C", "3H", stock="6C 6H 9C 4C 7S 8S")
    assert (state.turn, " ".join(state.stock)) == (1, "7S 8S 6C 6H 9C 4C")
    assert state.centre.turned == ("6C", "6H", "9C", "4C")


@pytest.mark.parametrize("stock", ["", "6C 6H XX XX"])
def test_with_no_deciding_pair_the_stock_stays_and_the_non_dealer_starts(stock):
    state = duel("3C", "3H", stock=stock)
    assert (state.turn, " ".join(state.stock), state.centre.turned) == (0, stock, ())


def test_a_card_matches_the_top_discard_by_suit_or_rank_and_a_joker_goes_on_anything():
    state = play(duel("3H 9C", "7H 8S XX 5C", stock="4C"), "3H 7H draw pass")
    assert legal(state) == "XX>C XX>D XX>H XX>S"
    assert legal(play(duel("3C 7H", "4H 7S 8S"), "7H")) == "4H 7S"


@pytest.mark.parametrize("move", ["draw", "pass"])
def test_a_player_who_can_play_must_even_if_it_is_only_a_joker(move):
    with pytest.raises(IllegalMove, match=f"cannot {move} when you can play"):
        play(duel("3H 9C", "XX 8S", stock="4C"), f"3H {move}")


def test_a_two_must_match_like_any_card():
    assert legal(play(duel("2D 7H", "2H 2S", stock="3C 4C"), "7H")) == "2H>C 2H>D 2H>H 2H>S"


def test_on_a_two_the_named_suit_a_joker_or_another_two_fits():
    state = play(duel("2H 9C", "5S 8H 2C XX", stock="3C 4C"), "2H>S")
    assert {move[:2] for move in engine.legal_moves(state)} == {"5S", "2C", "XX"}


def test_on_a_joker_only_the_named_suit_or_a_joker_fits():
    state = play(duel("XX 2D", "5S 8H 2C XX", stock="3C 4C"), "XX>S")
    assert {move[:2] for move in engine.legal_moves(state)} == {"5S", "XX"}


def test_a_suit_is_named_even_with_the_last_card_and_only_by_twos_and_jokers():
    with pytest.raises(IllegalMove, match="The two of hearts has to name a suit"):
        play(duel("2H", "5S"), "2H")
    with pytest.raises(IllegalMove, match="The three of hearts cannot name a suit"):
        play(duel("3H", "5S"), "3H>S")
    assert play(duel("2H", "5S"), "2H>H").winners == (0,)


@pytest.mark.parametrize(("drawn", "moves"), [("7H", "7H pass"), ("7C", "pass")])
def test_one_card_is_drawn_and_may_be_played_if_it_fits_but_nothing_is_automatic(drawn, moves):
    state = play(duel("3H 9C", "8S", stock=f"{drawn} 4H"), "3H")
    assert legal(state) == "draw"
    state = engine.play_through(state, "draw")
    assert (state.turn, legal(state)) == (1, moves)
    assert play(state, "pass").hands[1] == ("8S", drawn)


def test_a_draw_from_an_empty_stock_first_shuffles_the_discards_under_the_top():
    state = play(duel("3H 5H 9C", "4H 8S"), "3H 4H 5H")
    state = engine.play(state, "draw", lambda cards, number: cards[::-1])
    assert (state.hands[1], state.stock, state.refills) == (("8S", "4H"), ("3H",), (("4H", "3H"),))
    assert (state.centre.top, state.centre.under) == ("5H", ())


def test_with_no_discards_to_shuffle_the_player_passes():
    assert legal(play(duel("3H 9C", "8S"), "3H")) == "pass"


@pytest.mark.parametrize(("hand", "winners"), [("8S 7S", (0,)), ("8S", (0, 1))])
def test_after_1000_moves_whoever_holds_fewer_cards_wins(hand, winners):
    state = play(duel("3H 9C", hand), "3H" + " pass" * 998)
    assert state.winners == ()
    state = play(state, "pass")
    assert (state.turn, state.winners) == (None, winners)


def test_a_win_counts_one_and_cards_count_nothing():
    assert engine.round_scores(play(duel("3H", "TS TC"), "3H")) == (1, 0)
