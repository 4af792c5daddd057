"""Positions written as text, and whole rounds played at random."""

import random

from games import engine
from games.engine.cards import PACK
from games.engine.rulebook import GAMES


def dealt(*hands, stock="", game="classic", **options):
    """A round about to start with these hands. The last seat dealt, so seat 0 is on its left."""
    rules = engine.read_rules({"game": game, **options}, len(hands))
    cards = tuple(tuple(hand.split()) for hand in hands)
    return GAMES[game].begin(rules, len(hands) - 1, cards, tuple(stock.split()))


def play(state, moves):
    for move in moves.split():
        state = engine.play(state, move)
    return state


def legal(state):
    return " ".join(engine.legal_moves(state))


def random_round(rules, seed):
    """Every state of a round of random moves, from the deal to the end."""
    chance, shuffler = random.Random(seed), engine.Shuffler(str(seed))
    state = engine.deal(rules, shuffler.dealer(rules, 1), shuffler.pack(rules, 1))
    yield state
    while state.turn is not None:
        state = engine.play(state, chance.choice(engine.legal_moves(state)), shuffler.refills(1))
        yield state


def redealt(state, seat, chance):
    """The same moment with every card that `seat` cannot see somewhere else."""
    open_hands = state.turn is None or (state.rules.open_hands and seat is not None)
    hidden = [] if open_hands else [n for n in range(len(state.hands)) if n != seat]
    cards = [*state.stock, *(card for number in hidden for card in state.hands[number])]
    chance.shuffle(cards)
    history = tuple(
        (*entry[:2], chance.choice(cards or ["2C"]))
        if entry[1] == "draw" and entry[0] != seat
        else entry
        for entry in state.history
    )
    hands = tuple(
        tuple(cards.pop() for _ in hand) if number in hidden else hand
        for number, hand in enumerate(state.hands)
    )
    refills = tuple(stock[::-1] for stock in state.refills)
    return state._replace(hands=hands, stock=tuple(cards), history=history, refills=refills)


def stacked(top, **options):
    """Two players, dealt from a whole pack with these cards on top. Seat 0 leads."""
    rules = engine.read_rules({"game": "classic", "scoring": "wins", **options}, 2)
    return engine.deal(rules, 1, with_the_rest(top))


def with_the_rest(top):
    return [*top.split(), *(card for card in PACK if card not in top.split())]
