"""One moment in a round, hidden cards included. Only a `View` of it may leave the server."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from games.engine.cards import DRAW, Card, Cards, Move
from games.engine.rules import Rules

Centre = TypeVar("Centre")
Hands = tuple[Cards, ...]
# A seat and its move, then the card if that was a draw.
Entry = tuple[int, Move] | tuple[int, Move, Card]
# Shuffles the given cards into the round's nth new stock, counting from 1.
Reshuffle = Callable[[Cards, int], Cards]


class State(NamedTuple, Generic[Centre]):
    """A round at one moment: every hand, the stock, the centre and the moves so far."""

    rules: Rules
    dealer: int
    hands: Hands
    stock: Cards
    centre: Centre  # what lies face up between the players; each game has its own kind
    turn: int | None  # None once the round is over
    history: tuple[Entry, ...] = ()
    winners: tuple[int, ...] = ()
    refills: tuple[Cards, ...] = ()  # each new stock, as it was shuffled

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)

    def has_drawn(self, seat: int) -> bool:
        """Return whether the last move was a draw by this seat."""
        return bool(self.history) and self.history[-1][:2] == (seat, DRAW)

    def hands_without(self, seat: int, card: Card) -> Hands:
        """Return all the hands, with one copy of this card taken from this seat's."""
        hand = self.hands[seat]
        place = hand.index(card)
        return (*self.hands[:seat], hand[:place] + hand[place + 1 :], *self.hands[seat + 1 :])

    def after_draw(self, seat: int) -> "State[Centre]":
        """Return the state after this seat takes the top of the stock. The turn stays."""
        rules, dealer, hands, stock, centre, turn, history, winners, refills = self
        hands = (*hands[:seat], (*hands[seat], stock[0]), *hands[seat + 1 :])
        history = (*history, (seat, DRAW, stock[0]))
        return State(rules, dealer, hands, stock[1:], centre, turn, history, winners, refills)
