"""Cards and moves in their written form: `JD` is the jack of diamonds, `TH` the ten of hearts.

A move is a card, a card that names a suit (`8D>S`), `draw` or `pass`.
"""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]
Move = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKER: Card = "XX"

DRAW: Move = "draw"
PASS: Move = "pass"
NAMING = {card: tuple(f"{card}>{suit}" for suit in SUITS) for card in (*PACK, JOKER)}
MOVES = frozenset((DRAW, PASS, *NAMING, *(move for four in NAMING.values() for move in four)))

HEIGHT = {card: RANKS.index(card[0]) for card in PACK} | {JOKER: len(RANKS)}
POINTS = {card: 1 if card[0] == "A" else min(HEIGHT[card] + 2, 10) for card in PACK} | {JOKER: 0}


def rank(card: Card) -> str:
    return card[0]


def suit(card: Card) -> str:
    return card[1]


def card_of(move: Move) -> Card | None:
    """Return the card that a move plays, or None for a draw or a pass."""
    return None if move in (DRAW, PASS) else move[:2]


def named_suit(move: Move) -> str | None:
    """Return the suit that a move names, if it names one."""
    return move.partition(">")[2] or None


def sorted_hand(cards: Iterable[Card]) -> Cards:
    """Sort cards low to high within each suit, black and red suits in turn, and jokers last."""
    return tuple(sorted(cards, key=lambda card: ("CDSHX".index(suit(card)), HEIGHT[card])))
