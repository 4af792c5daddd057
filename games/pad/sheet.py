"""A score sheet: it adds up, and refuses what the cards do not allow."""

import zlib
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from games.engine import Rules, match_is_over
from games.engine.language import gettext as _
from games.engine.rulebook import GAMES
from games.engine.scoring import places_for, scores_for
from games.pad.hands import Hand, ImpossibleScore, card_text, read_hand

MOST_DEALS = 100


def checksum(value: object) -> str:
    """Return a few characters that change when a plain value does."""
    return f"{zlib.crc32(repr(value).encode()):x}"


def ranked(places: Sequence[int]) -> list[int]:
    """Return places as a sheet keeps them: after two firsts comes a third."""
    return [1 + sum(other < place for other in places) for place in places]


class Deal(NamedTuple):
    """One row of a sheet: the hands that were left, what they scored, and the totals after it."""

    hands: list[Hand]
    winners: list[int]
    scores: tuple[int, ...]
    totals: list[int]


class Sheet:
    """The scores of a match with real cards, checked against its rules.

    It is made from deals, each as what was typed for every hand, or from only the final places.
    Deals that the cards do not allow raise ImpossibleScore.
    """

    def __init__(
        self,
        rules: Rules,
        names: Sequence[str],
        deals: Sequence[Sequence[str]] = (),
        places: Sequence[int] = (),
    ) -> None:
        self.rules, self.names, self.deals = rules, names, list[Deal]()
        self.given = ranked(places)
        for number, typed in enumerate(deals, start=1):
            try:
                self._add(typed)
            except ImpossibleScore as reason:
                words = {"number": number, "reason": reason}
                raise ImpossibleScore(_("Deal %(number)d: %(reason)s") % words) from None

    def to_json(self) -> dict[str, Any]:
        """Return the deals and the places, as the last two arguments of the constructor."""
        return {"deals": [list(map(str, deal.hands)) for deal in self.deals], "places": self.given}

    @property
    def checksums(self) -> list[str]:
        """A checksum for each deal, or one for the places that were given."""
        return [checksum(self.given)] if self.given else [checksum(one.hands) for one in self.deals]

    @property
    def totals(self) -> list[int]:
        return self.deals[-1].totals if self.deals else [0] * self.rules.players

    @property
    def is_over(self) -> bool:
        """Whether the places were given, or the deals have ended the match."""
        return bool(self.given) or match_is_over(self.rules, self.totals, len(self.deals))

    @property
    def places(self) -> list[int]:
        """Each seat's place as things stand, or none while the sheet is empty."""
        if self.given or not self.deals:
            return self.given
        return places_for(self.rules, self.totals, [hand.points for hand in self.deals[-1].hands])

    def agrees_with(self, other: "Sheet") -> bool:
        """Return whether two sheets give the same result.

        Cards on one and their total on the other agree, and so do bare places.
        """
        return self.places == other.places and (
            self.totals == other.totals or not (self.deals and other.deals)
        )

    def _add(self, typed: Sequence[str]) -> None:
        if self.is_over:
            raise ImpossibleScore(_("The match was already over."))
        if len(self.deals) == MOST_DEALS:
            raise ImpossibleScore(_("A sheet takes %(n)d deals.") % {"n": MOST_DEALS})
        hands = []
        for name, text in zip(self.names, typed, strict=True):
            try:
                hands.append(read_hand(text, self.rules))
            except ImpossibleScore as reason:
                raise ImpossibleScore(f"{name}: {reason}") from None
        winners = self._winners(hands)
        self._check_against_the_pack(hands)
        scores = scores_for(self.rules, winners, [hand.points for hand in hands])
        totals = [total + score for total, score in zip(self.totals, scores, strict=True)]
        self.deals.append(Deal(hands, winners, scores, totals))

    def _winners(self, hands: Sequence[Hand]) -> list[int]:
        game, out = GAMES[self.rules.game], [seat for seat, hand in enumerate(hands) if hand.out]
        if not (out or game.can_be_blocked):
            raise ImpossibleScore(_("Say who went Boom."))
        if out[1:] and self.rules.ending != "finish_trick":
            raise ImpossibleScore(
                _("Only one player can go Boom. Everyone else holds at least a point.")
            )
        for name, hand in zip(self.names, hands, strict=True):
            if game.counts_points and not (hand.out or hand.points):
                raise ImpossibleScore(_("What did %(name)s still hold?") % {"name": name})
        fewest = min(hand.points for hand in hands)
        return out or [seat for seat, hand in enumerate(hands) if hand.points == fewest]

    def _check_against_the_pack(self, hands: Sequence[Hand]) -> None:
        game = GAMES[self.rules.game]
        pack, seen = Counter(game.pack(self.rules)), Counter(c for h in hands for c in h.cards)
        for card in seen - pack:
            message = _("The %(card)s is entered %(times)d times, and the pack has %(has)d.")
            raise ImpossibleScore(
                message % {"card": card_text(card), "times": seen[card], "has": pack[card]}
            )
        # Whoever went out has played at least a hand of cards, the cheapest at best.
        unseen = sorted(game.points[card] for card in (pack - seen).elements())
        played = self.rules.hand_size * sum(hand.out for hand in hands)
        totals = [hand.points for hand in hands if not hand.cards]
        if len(unseen) < played or sum(totals) > sum(unseen[played:]):
            raise ImpossibleScore(_("Those hands hold more than the pack does."))
        if totals.count(1) > unseen.count(1):
            raise ImpossibleScore(_("A total of 1 is an ace, and the pack has not that many."))
