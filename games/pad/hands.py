"""What was left in a hand, as people type it: 0 for a Boom, a total such as 17, or "K♠ 7h"."""

import re
from typing import NamedTuple

from games.engine import Rules
from games.engine.cards import JOKER, Cards, sorted_hand
from games.engine.language import gettext as _
from games.engine.rulebook import GAMES

BOOM = "0"
MOST_TYPED = 250  # characters
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\N{VARIATION SELECTOR-16}")
CARD = re.compile(r"(10|[2-9TJQKA])([CDHS])|XX|JOKER")


class ImpossibleScore(Exception):
    """A hand or a deal that cannot be right. The message says why, for whoever typed it."""


class Hand(NamedTuple):
    """What was left in one hand: its points, its cards if they are known, and whether it is out."""

    cards: Cards = ()
    points: int = 0
    out: bool = False

    def __str__(self) -> str:
        """Return the hand as `read_hand` reads it."""
        if self.cards:
            return " ".join(map(card_text, self.cards))
        return str(self.points) if self.out or self.points else ""


def card_text(card: str) -> str:
    """Return a card as the pad writes it, such as 10♥."""
    return "Joker" if card == JOKER else card[0].replace("T", "10") + SYMBOLS[card[1]]


def read_hand(text: str, rules: Rules) -> Hand:
    """Read a typed hand, or raise ImpossibleScore.

    Empty text gives a hand of which nothing is known.
    """
    plain = re.sub(r"[\s,;+]", "", text).upper().translate(LETTERS)
    if text.strip().isdecimal() and len(plain) < 5:
        return Hand(points=int(plain), out=not int(plain))
    if CARD.sub("", plain):
        message = _("“%(text)s” is neither a total such as 17 nor cards such as KS 7H.")
        raise ImpossibleScore(message % {"text": text[:30]})
    cards = [rank.replace("10", "T") + suit or JOKER for rank, suit in CARD.findall(plain)]
    game = GAMES[rules.game]
    for card in set(cards) - set(game.pack(rules)):
        raise ImpossibleScore(_("This game's pack has no %(card)s.") % {"card": card_text(card)})
    return Hand(sorted_hand(cards), sum(game.points[card] for card in cards))
