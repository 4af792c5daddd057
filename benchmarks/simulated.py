"""Players of any strength, for trying the ratings on.

Honest bots are too alike for that, so these look at the other hands. A player of skill 1 always
makes the move that looks best, one of skill -1 the worst, and one of skill 0 plays at random.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from games import engine
from games.engine.cards import card_of, named_suit, suit
from games.engine.classic import FITS, winning
from games.engine.rulebook import GAMES


def play_match(rules: engine.Rules, skills: Sequence[float], chance: Random) -> list[int]:
    """The places, by seat."""
    pack, dealer = GAMES[rules.game].pack(rules), chance.randrange(rules.players)
    totals, rounds = [0] * rules.players, 0
    while True:
        state = engine.deal(
            rules, (dealer + rounds) % rules.players, chance.sample(pack, len(pack))
        )
        while state.turn is not None:
            move = _choose(state, state.turn, skills[state.turn], chance)
            state = engine.play(state, move, lambda old, _: tuple(chance.sample(old, len(old))))
        totals = [sum(pair) for pair in zip(totals, engine.round_scores(state), strict=True)]
        if engine.match_is_over(rules, totals, rounds := rounds + 1):
            return engine.places(state, totals)


def _choose(state: engine.State[Any], seat: int, skill: float, chance: Random) -> engine.Move:
    legal = engine.legal_moves(state)
    moves = [move for move in legal if card_of(move)] or legal  # nobody draws for fun
    if len(moves) == 1 or chance.random() >= abs(skill):
        return chance.choice(moves)
    return (max if skill > 0 else min)(moves, key=lambda move: _promise(state, seat, move))


def _promise(state: engine.State[Any], seat: int, move: engine.Move) -> float:
    after = engine.play(state, move)
    suits = len({suit(card) for card in after.hands[seat]})
    if state.rules.game != "classic":
        stuck = not any(map(card_of, engine.legal_moves(after)))
        return suits / 2 + stuck - 2 * bool(named_suit(move))
    trick = (*state.centre.trick, (seat, move))
    if len(trick) > 1:
        return suits + (winning(trick, state.rules)[0] == seat)
    return suits + 2 * sum(FITS[move].isdisjoint(hand) for hand in state.hands)
