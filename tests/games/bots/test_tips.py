import random
from collections import Counter

import pytest

from games.bots import BOTS
from games.engine import view_of
from tests.games.engine.positions import dealt, play


def choice(bot, state, chance=None):
    return BOTS[bot](view_of(state, state.turn, [0] * len(state.hands)), chance)


def test_random_picks_evenly_among_legal_moves():
    state, chance = play(dealt("JD 2C", "2D 5D JS 9C"), "JD"), random.Random(0)
    picks = Counter(choice("random", state, chance) for _ in range(3000))
    assert sorted(picks) == ["2D", "5D", "JS"]
    assert min(picks.values()) > 900


@pytest.mark.parametrize(
    ("hand", "lead"),
    [
        pytest.param("AC 2H 9H 5H", "9H", id="highest of the longest suit"),
        pytest.param("2C QC 3S KS", "KS", id="then the higher top card"),
        pytest.param("KS 2S KH 3H", "KH", id="then C, D, H, S"),
    ],
)
def test_tips_leads(hand, lead):
    assert choice("tips", dealt(hand, "4D 5D")) == lead


@pytest.mark.parametrize(
    ("trick", "hand", "card"),
    [
        pytest.param("5D 9D", "TD KD 5S 6S 7S", "KD", id="its highest if that outranks the best"),
        pytest.param("5D KD", "QD 5S 6S", "5S", id="otherwise from its longest suit"),
        pytest.param("AD 2D", "9D 3D AS 4S", "9D", id="then with the most points"),
        pytest.param("5D KD", "TD QD", "QD", id="then the highest rank"),
        pytest.param("5D KD", "5S 5H", "5H", id="then C, D, H, S"),
    ],
)
def test_tips_follows(trick, hand, card):
    first, second = trick.split()
    assert choice("tips", play(dealt(f"{first} 2C", f"{second} 3C", hand), trick)) == card


@pytest.mark.parametrize(
    ("game", "stock", "moves", "hand", "move"),
    [
        ("eights", "5D", "", "8C 9D 5S 6S 7S", "5S"),
        ("eights", "5D", "", "3D KD 9C", "KD"),
        ("eights", "5D", "", "8C 9H 2H 3S", "8C>H"),
        ("eights", "5D 2C", "", "9H 3S", "draw"),
        ("duel", "", "", "XX 2C 9H 8H", "9H"),
        ("duel", "", "2D>C", "XX 2C 9H 8H", "2C>H"),
        ("duel", "7D", "3D draw", "9H 8H", "7D"),
    ],
)
def test_on_a_pile_tips_saves_wild_cards_and_steers_to_its_longest_suit(
    game, stock, moves, hand, move
):
    other = f"{moves.split()[0][:2]} TS" if moves else "TS 9S"
    state = dealt(*([other, hand] if moves else [hand, other]), stock=stock, game=game)
    assert choice("tips", play(state._replace(turn=0), moves)) == move
