"""Why a move is a good one, in a child's words.

A network has no reasons to give. So these are the facts that speak for a move, from the seat's
view alone and the weightiest first. Each must be true, and says "may" where it is a guess.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from games.engine import DRAW, PASS, Card, Move, View
from games.engine.cards import HEIGHT, POINTS, SUITS, card_of, named_suit, rank, suit
from games.engine.classic import FITS, Tricks, winning
from games.engine.language import gettext as _
from games.engine.names import card_name, suit_name
from games.engine.pile import Pile
from games.engine.rulebook import GAMES

FEW = 4


def reason_for(view: View[Any], move: Move, names: Sequence[str]) -> str:
    """Return the weightiest reason for a move, in words. `names` has one for each seat."""
    if len(view.legal) == 1:
        return _("It is the only move that you can make.")
    if card_of(move) and len(view.hand) == 1:
        return _("It is your last card. Boom!")
    if isinstance(view.centre, Pile):
        facts = _on_a_pile(view, move, names)
    elif not isinstance(view.centre, Tricks):
        facts = iter([])
    elif not all(view.counts):
        return _("Somebody is out of cards, so this trick is the last.")
    else:
        facts = _following(view, move) if view.centre.trick else _leading(view, move, names)
    playable = {card_of(other) for other in view.legal} - {None}
    if playable == {card_of(move)} and not named_suit(move):
        return _("It is your only card that fits.")
    return next(facts, _("No one thing decides it, but the coach likes this move best."))


def _leading(view: View[Tricks], card: Card, names: Sequence[str]) -> Iterator[str]:
    own, outside = suit(card), _outside(view)
    words = {"suit": suit_name(own)}
    for seat in _rivals(view):
        if view.hands and not FITS[card].intersection(view.hands[seat]):
            yield _("%(name)s has no card that fits it.") % {"name": names[seat]}
    left, lengths = Counter(map(suit, outside)), Counter(map(suit, view.hand))
    higher = sum(_beats(view, other, card) for other in outside)
    if not (left[own] or view.hands):
        yield _("Nobody else has any %(suit)s, so it is hard to follow.") % words
    yield from _shortages(view, own, names)
    if not higher and min(view.counts) > 1:
        yield _("No card that is left can beat it, so you will lead again.")
    yield from _scarcity(view, own)
    is_longest = all(length < lengths[own] for other, length in lengths.items() if other != own)
    if is_longest and left[own] == min(left[other] for other in SUITS) and not view.hands:
        yield (
            _("You have most in %(suit)s, so the others are likeliest to be short of them.") % words
        )
    if view.hands and not _seen_to_lose(view, card):
        yield _("Nobody holds a card that beats it.")
    elif higher <= 2 and not view.hands:
        yield _("Few cards can beat it, so you may well lead again.")
    yield from _kept(view, card)


def _following(view: View[Tricks], card: Card) -> Iterator[str]:
    trick = view.centre.trick
    best = winning(trick, view.rules)[1]
    takers = [other for other in view.legal if _beats(view, other, best)]
    is_last = len(trick) == view.rules.players - 1
    if card not in takers:
        cannot = "" if takers else _("You cannot take this trick.") + " "
        if suit(card) != suit(best) and any(suit(other) == suit(best) for other in view.hand):
            saved = _("This card fits too, and saves your %(suit)s.")
            yield cannot + saved % {"suit": suit_name(suit(best))}
        cheapest = min(POINTS[other] for other in view.legal)
        if view.rules.scoring != "wins" and cheapest < POINTS[card] == 10:
            yield cannot + _("It would count 10 if you were caught with it.")
        yield from (cannot + kept for kept in _kept(view, card))
    elif _seen_to_lose(view, card):
        yield from _kept(view, card)
    elif not is_last and any(_beats(view, other, card) for other in _outside(view)):
        beaten = {"card": card_name(best)}
        yield _("It beats the %(card)s, so you may take the trick and lead next.") % beaten
    elif any(_beats(view, other, card) for other in takers if other != card):
        yield _("It is high enough to take the trick, and you keep a higher card for later.")
    else:
        yield _("It takes the trick. Then you lead, and whoever leads never has to draw.")


def _kept(view: View[Tricks], card: Card) -> Iterator[str]:
    rest = _without(view.hand, card)
    same_suit = [other for other in rest if suit(other) == suit(card)]
    higher = max([card, *same_suit], key=HEIGHT.__getitem__)
    if higher != card and sum(_beats(view, other, higher) for other in _outside(view)) <= FEW:
        yield _("Keep your %(card)s to take a later trick.") % {"card": card_name(higher)}
    if same_suit:
        yield _("You will still have %(suit)s to follow with.") % {"suit": suit_name(suit(card))}
    for twin in (other for other in rest if rank(other) == rank(card)):
        yield _("Your %(card)s still covers this number.") % {"card": card_name(twin)}


def _on_a_pile(view: View[Pile], move: Move, names: Sequence[str]) -> Iterator[str]:
    wild = [other[:2] for other in view.legal if named_suit(other)]
    if (card := card_of(move)) is None:
        for kept in wild:
            yield _("Save your %(card)s, to change the suit later.") % {"card": card_name(kept)}
        if move == DRAW:
            yield _("More cards now give you more ways to play later.")
        return
    wanted, rest = named_suit(move) or suit(card), _without(view.hand, card)
    words: dict[str, object] = {"suit": suit_name(wanted)}
    left = ((view.turn or 0) + 1) % view.rules.players
    if view.hands and all(suit(other) != wanted for other in view.hands[left]):
        yield _("%(name)s has no %(suit)s.") % (words | {"name": names[left]})
    yield from _shortages(view, wanted, names)
    lengths = Counter(suit(other) for other in rest if other not in wild)
    if lengths[wanted] and lengths[wanted] == max(lengths.values()):
        yield _("You have more %(suit)s to follow it.") % words
    for kept in (other for other in wild if card not in wild):
        yield _("It saves your %(card)s, to change the suit later.") % {"card": card_name(kept)}
    yield from _scarcity(view, wanted)
    points = GAMES[view.rules.game].points
    if view.rules.scoring != "wins" and points[card] >= max(10, *map(points.__getitem__, rest)):
        yield _("It would count %(points)d if you were caught with it.") % {"points": points[card]}
    if lengths[wanted]:
        yield _("You will still have %(suit)s for your next turn.") % words
    for twin in (other for other in rest if rank(other) == rank(card)):
        yield _("Your %(card)s still covers this number.") % {"card": card_name(twin)}


def _scarcity(view: View[Any], wanted: str) -> Iterator[str]:
    if sum(suit(card) == wanted for card in _outside(view)) <= FEW and not view.hands:
        fact = _("Few %(suit)s are left for the others to hold, so it is hard to follow.")
        yield fact % {"suit": suit_name(wanted)}


def _seen_to_lose(view: View[Tricks], card: Card) -> bool:
    """Return whether an open hand that has still to play holds a card that beats this one."""
    players, seat = view.rules.players, view.turn or 0
    to_come = ((seat + step) % players for step in range(1, players - len(view.centre.trick)))
    hands = [view.hands[other] for other in to_come] if view.hands else []
    return any(_beats(view, other, card) for hand in hands for other in hand)


def _shortages(view: View[Any], wanted: str, names: Sequence[str]) -> Iterator[str]:
    """Yield a fact about each rival who was stuck on this suit and has played none of it since."""
    stuck: dict[int, Move] = {}
    asked, turns, drawing = _first_suit(view), 0, False
    in_tricks = isinstance(view.centre, Tricks)
    for seat, move, *_drawn in view.history:
        if move in (DRAW, PASS) and asked == wanted and not drawing:
            stuck[seat] = move
        elif card_of(move) and suit(move) == wanted and not drawing:
            stuck.pop(seat, None)
        if card_of(move) and not (in_tricks and turns % view.rules.players):
            asked = named_suit(move) or suit(move)
        drawing = move == DRAW
        turns += not drawing
    for seat in _rivals(view):
        if seat in stuck and not view.hands:
            if stuck[seat] == PASS:
                fact = _("%(name)s had to pass on %(suit)s, and so may have none.")
            elif GAMES[view.rules.game].may_draw_by_choice:
                fact = _("%(name)s drew on %(suit)s, and so may have none.")
            else:
                fact = _("%(name)s had to draw on %(suit)s, and so may have none.")
            yield fact % {"name": names[seat], "suit": suit_name(wanted)}


def _first_suit(view: View[Any]) -> str:
    if not GAMES[view.rules.game].starts_with_a_discard:
        return ""
    return suit((*view.centre.under, view.centre.top)[0])


def _rivals(view: View[Any]) -> list[int]:
    """Return the other seats, the nearest to going out first."""
    others = (seat for seat in range(view.rules.players) if seat != view.seat)
    return sorted(others, key=view.counts.__getitem__)


def _outside(view: View[Any]) -> list[Card]:
    """Return what the other hands and the stock hold between them."""
    on_a_pile = isinstance(view.centre, Pile)
    played = (*view.centre.under, view.centre.top) if on_a_pile else (e[1] for e in view.history)
    known = Counter([*view.hand, *played])
    return list((Counter(GAMES[view.rules.game].pack(view.rules)) - known).elements())


def _beats(view: View[Tricks], card: Card, best: Card) -> bool:
    return winning(((0, best), (1, card)), view.rules)[0] == 1


def _without(hand: Sequence[Card], card: Card) -> list[Card]:
    return list((Counter(hand) - Counter([card])).elements())
