"""What the games with one discard pile have in common."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from games.engine.cards import NAMING, PASS, Card, Cards, Move, named_suit
from games.engine.state import State


class Pile(NamedTuple):
    """The centre of a table with one discard pile."""

    top: Card | None = None
    named_suit: str | None = None
    under: Cards = ()  # the other discards, from the bottom up
    turned: Cards = ()  # shown before the first move, and put under the stock
    tied: bool = False  # whether the lowest cards could not say who starts


def plays(hand: Iterable[Card], fits: Container[Card], wild: Container[Card]) -> tuple[Move, ...]:
    """Return a move for each card that fits, and for a wild one a move for each suit."""
    moves: list[Move] = []
    for card in dict.fromkeys(hand):
        if card in fits:
            moves += NAMING[card] if card in wild else (card,)
    return tuple(moves)


def after_turn(state: State[Pile], seat: int, move: Move) -> State[Pile]:
    """Return the state after a discard or a pass.

    Whoever is then out of cards has won.
    """
    hands, pile = state.hands, state.centre
    if move != PASS:
        card, under = move[:2], (*pile.under, pile.top) if pile.top else ()
        hands = state.hands_without(seat, card)
        pile = Pile(card, named_suit(move), under, pile.turned, pile.tied)
    turn, winners = (state.left_of(seat), ()) if hands[seat] else (None, (seat,))
    history = (*state.history, (seat, move))
    return State(
        state.rules, state.dealer, hands, state.stock, pile, turn, history, winners, state.refills
    )


def won_by_lowest(state: State[Pile], counts: list[int]) -> State[Pile]:
    """End a round in which nobody went out. The seats with the lowest of `counts` win it."""
    winners = tuple(seat for seat, count in enumerate(counts) if count == min(counts))
    return state._replace(turn=None, winners=winners)
