"""What holds at every moment of every round, checked over seeded random play."""

import json
import random
from collections import Counter
from itertools import islice, pairwise, product

import pytest

from games import engine
from games.engine.cards import MOVES, card_of
from games.engine.pile import Pile
from games.engine.rulebook import GAMES
from games.engine.snapshot import from_snapshot, to_snapshot
from tests.games.engine.positions import random_round, redealt


def every_table(game, players):
    """Each possible mix of the game's options, numbers taken at their ends and their default."""
    options = {**GAMES[game].options, "open_hands": (False, True)}
    defaults = GAMES[game].defaults(players)
    values = [
        sorted({allowed[0], allowed[-1], defaults[name]}) if type(allowed) is range else allowed
        for name, allowed in options.items()
    ]
    for mix in product(*values):
        try:
            yield engine.read_rules({"game": game, **dict(zip(options, mix, strict=True))}, players)
        except engine.BadRules:
            continue


@pytest.fixture(
    scope="module",
    params=[(name, players) for name, game in GAMES.items() for players in game.players],
    ids=str,
)
def rounds(request):
    tables = list(every_table(*request.param))
    assert tables
    tables *= 1 + 30 // len(tables)
    return [list(islice(random_round(rules, seed), 2000)) for seed, rules in enumerate(tables)]


def some_states(rounds, each=3):
    chance = random.Random(0)
    return [state for states in rounds for state in [*chance.sample(states, each), states[-1]]]


def test_cards_are_conserved(rounds):
    for states in rounds:
        rules = states[0].rules
        pack = sorted(GAMES[rules.game].pack(rules))
        for state in states:
            played = [card_of(entry[1]) for entry in state.history]
            if isinstance(state.centre, Pile):
                played = [state.centre.top, *state.centre.under]
            assert sorted([*sum(state.hands, state.stock), *filter(None, played)]) == pack


def test_the_mover_always_has_a_move_and_none_is_listed_twice(rounds):
    for states in rounds:
        for state in states[:-1]:
            assert set(Counter(engine.legal_moves(state)).values()) == {1}


def test_every_round_ends_with_a_winner_and_not_before(rounds):
    for *before, last in rounds:
        assert last.turn is None
        assert last.winners
        assert not any(state.winners for state in before)


def test_every_move_is_written_in_the_history_under_its_seat(rounds):
    for states in rounds:
        for before, after in pairwise(states):
            assert after.history[:-1] == before.history
            assert after.history[-1][0] == before.turn


def test_every_move_that_is_not_listed_is_refused(rounds):
    for state in some_states(rounds[::15], each=2):
        for move in MOVES - set(engine.legal_moves(state)):
            with pytest.raises(engine.IllegalMove):
                engine.play(state, move)


def test_a_snapshot_restores_the_state(rounds):
    for state in some_states(rounds):
        assert from_snapshot(state.rules, json.loads(json.dumps(to_snapshot(state)))) == state


def test_redealing_the_hidden_cards_changes_no_view(rounds):
    chance = random.Random(0)
    for state in some_states(rounds):
        totals = [0] * state.rules.players
        for seat in {None, state.turn, chance.randrange(state.rules.players)}:
            other = redealt(state, seat, chance)
            assert engine.view_of(other, seat, totals) == engine.view_of(state, seat, totals)
