"""What people call the cards."""

from games.engine.cards import JOKER, RANKS, Card, rank, suit
from games.engine.language import gettext as _
from games.engine.language import gettext_noop

# Each with its article, which differs by word and by language.
_RANKS = dict(
    zip(
        RANKS,
        (
            (gettext_noop("two"), gettext_noop("a two")),
            (gettext_noop("three"), gettext_noop("a three")),
            (gettext_noop("four"), gettext_noop("a four")),
            (gettext_noop("five"), gettext_noop("a five")),
            (gettext_noop("six"), gettext_noop("a six")),
            (gettext_noop("seven"), gettext_noop("a seven")),
            (gettext_noop("eight"), gettext_noop("an eight")),
            (gettext_noop("nine"), gettext_noop("a nine")),
            (gettext_noop("ten"), gettext_noop("a ten")),
            (gettext_noop("jack"), gettext_noop("a jack")),
            (gettext_noop("queen"), gettext_noop("a queen")),
            (gettext_noop("king"), gettext_noop("a king")),
            (gettext_noop("ace"), gettext_noop("an ace")),
        ),
        strict=True,
    )
)
_SUITS = {
    "C": (gettext_noop("clubs"), gettext_noop("a club")),
    "D": (gettext_noop("diamonds"), gettext_noop("a diamond")),
    "H": (gettext_noop("hearts"), gettext_noop("a heart")),
    "S": (gettext_noop("spades"), gettext_noop("a spade")),
}


def suit_name(letter: str) -> str:
    """Return a suit's name in the plural, such as "hearts" for `H`."""
    return _(_SUITS[letter][0])


def one_of_suit(letter: str) -> str:
    """Return a suit's name with its article, such as "a heart" for `H`."""
    return _(_SUITS[letter][1])


def one_of_rank(letter: str) -> str:
    """Return a rank's name with its article, such as "an eight" for `8`."""
    return _(_RANKS[letter][1])


def card_name(card: Card) -> str:
    """Return a card's name as it is spoken, such as "ten of hearts" for `TH`."""
    if card == JOKER:
        return _("joker")
    words = {"rank": _(_RANKS[rank(card)][0]), "suit": suit_name(suit(card))}
    return _("%(rank)s of %(suit)s") % words
