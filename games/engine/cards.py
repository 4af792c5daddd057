"""Cards and moves in their written form: `JD` is the jack of diamonds, `TH` the ten of hearts."""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]
Move = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)

DRAW: Move = "draw"
PASS: Move = "pass"
MOVES = frozenset((*PACK, DRAW, PASS))

HEIGHT = {card: RANKS.index(card[0]) for card in PACK}
POINTS = {card: 1 if card[0] == "A" else min(HEIGHT[card] + 2, 10) for card in PACK}


def rank(card: Card) -> str:
    return card[0]


def suit(card: Card) -> str:
    return card[1]


def sorted_hand(cards: Iterable[Card]) -> Cards:
    """Low to high within each suit, with black and red suits taking turns."""
    return tuple(sorted(cards, key=lambda card: ("CDSH".index(suit(card)), HEIGHT[card])))
