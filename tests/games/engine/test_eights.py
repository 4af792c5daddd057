import pytest

from games import engine
from games.engine import IllegalMove
from tests.games.engine.positions import dealt, legal, play


def eights(*hands, **options):
    return dealt(*hands, game="eights", **options)


def test_the_top_of_the_stock_starts_the_pile_and_the_dealers_left_plays_first():
    state = eights("5C", "6C", "7C", stock="QC 2D")
    assert (state.centre.top, state.stock, state.turn) == ("QC", ("2D",), 0)


def test_an_eight_turned_up_goes_under_the_stock():
    state = eights("5C", "6C", stock="8H 8S QC 2D")
    assert (state.centre.top, state.stock) == ("QC", ("2D", "8H", "8S"))


def test_a_card_matches_by_suit_or_rank_and_an_eight_goes_on_anything():
    assert legal(eights("5C QD KH 8H", "6C", stock="QC")) == "5C QD 8H>C 8H>D 8H>H 8H>S"


def test_the_named_suit_or_another_eight_must_follow():
    state = play(eights("8S 2C", "3D JS 8C", stock="QC"), "8S>D")
    assert {move[:2] for move in engine.legal_moves(state)} == {"3D", "8C"}


def test_an_eight_names_a_suit_even_as_the_last_card():
    with pytest.raises(IllegalMove, match="has to name a suit"):
        play(eights("8S", "3D", stock="QC"), "8S")


def test_a_player_may_draw_as_often_as_they_like_and_the_turn_ends_with_a_play():
    state = play(eights("5C 9H", "6C", stock="QC 2C 3C 4C"), "draw draw")
    assert (state.turn, legal(state)) == (0, "5C 2C 3C draw")
    assert play(state, "5C").turn == 1


def test_with_the_stock_empty_a_player_must_play_if_they_can_and_it_is_never_refilled():
    state = eights("5C 9H", "6D", stock="QC")
    assert legal(state) == "5C"
    assert legal(play(state, "5C")) == "pass"


def test_the_first_out_scores_the_other_hands_with_eights_at_fifty():
    state = play(eights("5C", "8D KH AS", stock="QC"), "5C")
    assert (state.winners, engine.round_scores(state)) == ((0,), (61, 0))


def test_if_all_pass_in_a_row_those_with_the_fewest_points_win_the_blocked_round():
    state = play(eights("2H 3H", "KD", "5S", stock="QC"), "pass pass")
    assert state.winners == ()
    state = play(state, "pass")
    assert (state.turn, state.winners, engine.round_scores(state)) == (None, (0, 2), (10, 0, 10))


def test_a_play_between_passes_unblocks_the_round():
    state = play(eights("2H", "KC 9D", stock="QC"), "pass KC pass")
    assert state.turn == 1
