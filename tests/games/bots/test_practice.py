import random
from collections import Counter

import numpy as np
import pytest

from games import engine
from games.bots import stakes
from games.bots.features import describe, tables_for
from games.bots.network import best_level
from games.bots.practice import TABLES, Options
from games.bots.practice.cards import CARDS, NUMBER, counted, numbered
from games.bots.practice.imagining import imagined
from tests.games.bots.rounds import EVERY_KIND, choices, named, seen
from tests.games.engine.positions import dealt, play, stacked

ONLY = np.arange(1)


def laid_out(state):
    tables = tables_for(state.rules.game, best_level(state.rules)).seen(seen(state))
    tables.hands[0] = [counted(hand) for hand in state.hands]
    tables.stock[0, : len(state.stock)] = [NUMBER[card] for card in state.stock[::-1]]
    return tables


def in_step(state, moves):
    """The engine's state and the practice table before each of the same moves, and at the end."""
    tables, chance = laid_out(state), np.random.default_rng(0)
    while state.turn is not None:
        yield state, tables
        move, seat = moves(engine.legal_moves(state)), state.turn
        before = tables.hands[0, seat].copy()
        tables.play(ONLY, np.array([numbered(move)]), chance)
        drawn = (tables.hands[0, seat] - before).argmax()
        stock = (
            tuple(CARDS[n] for n in [drawn, *tables.stock[0, : tables.counts[0, -1]][::-1]])
            if move == "draw" and state.rules.game == "duel"
            else ()
        )
        state = engine.play_through(state, move, lambda *_, stock=stock: stock)
    yield state, tables


@pytest.mark.parametrize("rules", EVERY_KIND, ids=named)
def test_a_practice_table_plays_as_the_engine_does_and_tells_a_bot_only_what_its_view_would(rules):
    for seed in range(3):
        start = engine.deal(rules, 1, engine.Shuffler(str(seed)).pack(rules, 1))
        for state, tables in in_step(start, random.Random(seed).choice):
            assert (tables.hands[0] == [counted(hand) for hand in state.hands]).all()
            assert tuple(np.flatnonzero(tables.winners[0])) == state.winners
            if state.turn is not None:
                view = seen(state)
                assert sorted(tables.options(ONLY).moves) == sorted(map(numbered, view.legal))
                for level in {"expert", best_level(rules)}:
                    known = describe(type(tables).seen(view), Options.of(view), level)
                    assert np.allclose(describe(tables, Options.of(view), level), known, atol=0.02)
        assert tuple(stakes.scores(tables)[0]) == engine.round_scores(state)


def test_a_blocked_practice_round_goes_to_the_fewest_points():
    *_, (state, tables) = in_step(dealt("KC 2C", "3S 4S", stock="5D", game="eights"), min)
    assert (state.winners, tables.winners[0].tolist()) == ((1,), [False, True])


@pytest.mark.parametrize("rules", EVERY_KIND, ids=named)
def test_imagined_deals_are_whole_and_the_real_one_is_never_ruled_out(rules):
    chance = np.random.default_rng(0)
    for state in choices(rules, seeds=2)[::5]:
        known = TABLES[rules.game].seen(seen(state))
        for seat, hand in enumerate(state.hands):
            rooms = sorted(known.clues.capacity[0, seat, NUMBER[card]] for card in hand)
            assert all(room > place for place, room in enumerate(rooms))
        guessed = imagined(known, 3, chance)
        for hands, stock in zip(guessed.hands, guessed.stock[:, : len(state.stock)], strict=True):
            assert hands.sum(axis=1).tolist() == [len(hand) for hand in state.hands]
            assert (hands[state.turn] == counted(state.hands[state.turn])).all()
            everything = hands.sum(axis=0) + counted(CARDS[card] for card in stock)
            assert (everything == counted([*sum(state.hands, ()), *state.stock])).all()


def test_imagined_hands_fit_every_draw_and_no_more_is_assumed():
    # No hearts or aces; then no spades either, and one new card that may be a heart.
    state = play(
        stacked("AH 2C AS 3C KD 4C QD 5C 3H 7D 2S", hand_size=4), "AH draw 3H AS draw draw 2S"
    )
    hands = imagined(TABLES["classic"].seen(seen(state)), 400, np.random.default_rng(0)).hands[:, 1]
    held = [[CARDS[number] for number in np.flatnonzero(hand)] for hand in hands]
    assert not any(card[0] == "A" or card[1] == "S" for hand in held for card in hand)
    hearts = Counter(sum(card[1] == "H" for card in hand) for hand in held)
    assert hearts.keys() == {0, 1}
    assert hearts[1] / 400 == pytest.approx(11 / 29, abs=0.07)  # of the cards that it could be
