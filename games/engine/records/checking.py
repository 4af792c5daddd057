"""Replaying a record, to see that every deal and move is legal and every result right."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from games.engine.cards import Cards
from games.engine.errors import RuleError
from games.engine.language import gettext as _
from games.engine.records.fields import BadRecord, given, many, one
from games.engine.records.writing import FORMAT
from games.engine.round import deal, play
from games.engine.rulebook import read_rules
from games.engine.rules import Rules
from games.engine.scoring import match_is_over, places, round_scores
from games.engine.shuffle import Shuffler, seal_of
from games.engine.state import State

Json = Mapping[str, Any]

MOST_CARDS = 1000  # far more than any pack holds


def verify_record(record: Json) -> None:
    """Replay a record, and raise BadRecord at its first fault.

    The message names the round, the move and the reason.
    """
    replay = _Replay(record)
    try:
        replay.run()
    except RuleError as error:
        raise BadRecord(replay.where() + str(error)) from None


class _Replay:
    def __init__(self, record: Json) -> None:
        self.record = record
        self.round = self.move = 0  # how far it has got, counted from 1
        self.move_text = ""

    def where(self) -> str:
        place = {"round": self.round, "move": self.move, "text": self.move_text[:10]}
        if self.move:
            return _("round %(round)d, move %(move)d (%(text)s): ") % place
        return _("round %(round)d: ") % place if self.round else ""

    def run(self) -> None:
        record = self.record
        if one(record, "format", str) != FORMAT:
            raise BadRecord(_("“format” must be “%(format)s”.") % {"format": FORMAT})
        rules = read_rules(one(record, "rules", dict), len(many(record, "players", str)))
        shuffler = (
            _shuffler(one(record, "shuffle", dict), rules) if given(record, "shuffle") else None
        )
        ended = one(record, "ended", str) if given(record, "ended") else ""
        rounds = many(record, "rounds", dict)

        totals, over = [0] * rules.players, False
        state: State[Any] | None = None
        for self.round, played in enumerate(rounds, start=1):
            if over:
                raise BadRecord(_("The match was already over."))
            state = self.play(played, self.deal(played, rules, state, shuffler), shuffler)
            finished = state.turn is None
            if not finished and not (ended and self.round == len(rounds)):
                raise BadRecord(_("The moves stop before the round is over."))
            scores = round_scores(state) if finished else [0] * rules.players
            _compare(played, "winners", state.winners)
            _compare(played, "scores", scores)
            totals = [total + score for total, score in zip(totals, scores, strict=True)]
            over = finished and match_is_over(rules, totals, self.round)
        self.round = 0

        if not over and not ended:
            raise BadRecord(_("The rounds stop before the match is over."))
        _compare(record, "totals", totals)
        left = _leavers(record, rules)
        if ended == "abandoned" and given(record, "places"):
            raise BadRecord(_("An abandoned match has no places."))
        if given(record, "places") or not ended:
            if state is None:
                raise BadRecord(_("A match without a round has no places."))
            _compare(record, "places", places(state, totals, left))

    def deal(
        self, played: Json, rules: Rules, before: State[Any] | None, shuffler: Shuffler | None
    ) -> State[Any]:
        dealer, pack = one(played, "dealer", int), _cards(one(played, "pack", str))
        state = deal(rules, dealer, pack)
        if before and dealer != before.left_of(before.dealer):
            message = _("The deal moves one seat left, so the dealer must be seat %(seat)d.")
            raise BadRecord(message % {"seat": before.left_of(before.dealer)})
        if shuffler and dealer != shuffler.dealer(rules, self.round):
            raise BadRecord(_("The dealer is not the one that the seed gives."))
        if shuffler and pack != shuffler.pack(rules, self.round):
            raise BadRecord(_("The pack is not the one that the seed gives."))
        return state

    def play(self, played: Json, state: State[Any], shuffler: Shuffler | None) -> State[Any]:
        refills = many(played, "refills", str) if given(played, "refills") else []

        def as_recorded(discards: Cards, number: int) -> Cards:
            if number > len(refills):
                raise BadRecord(_("The stock is empty, and “refills” gives no new one."))
            stock = _cards(refills[number - 1])
            if sorted(stock) != sorted(discards):
                raise BadRecord(_("The refill is not the discards under the top card."))
            if shuffler and stock != shuffler.refills(self.round)(discards, number):
                raise BadRecord(_("The refill is not the one that the seed gives."))
            return stock

        # One at a time, since the first wrong one of millions ends the replay.
        moves = (found[0] for found in re.finditer(r"\S+", one(played, "moves", str)))
        for self.move, self.move_text in enumerate(moves, start=1):
            state = play(state, self.move_text, as_recorded)
        self.move = 0
        if len(refills) > len(state.refills):
            raise BadRecord(_("“refills” holds a stock that was never needed."))
        return state


def _cards(text: str) -> Cards:
    cards = tuple(text.split(maxsplit=MOST_CARDS))
    if len(cards) > MOST_CARDS:
        message = _("A pack or a refill can have at most %(limit)d cards.")
        raise BadRecord(message % {"limit": MOST_CARDS})
    return cards


def _shuffler(shuffle: Json, rules: Rules) -> Shuffler:
    seed, contributions = one(shuffle, "seed", str), many(shuffle, "contributions", str)
    if not all(re.fullmatch(r"[0-9a-f]+", text) for text in (seed, *contributions)):
        raise BadRecord(_("The seed and the contributions must be lower-case hexadecimal."))
    if len(contributions) > rules.players:
        raise BadRecord(_("There are more contributions than players."))
    if one(shuffle, "seal", str) != seal_of(seed):
        raise BadRecord(_("The seed does not match its seal."))
    return Shuffler(seed, contributions)


def _leavers(record: Json, rules: Rules) -> list[int]:
    left = many(record, "left", int) if given(record, "left") else []
    if len(set(left).intersection(range(rules.players))) != len(left):
        raise BadRecord(_("“left” must list seats of this match, each at most once."))
    return left


def _compare(source: Json, key: str, right: Sequence[int]) -> None:
    if (written := many(source, key, int)) != list(right):
        words = {"key": key, "right": list(right), "written": str(written[:80])[:80]}
        raise BadRecord(_("Wrong “%(key)s”: %(written)s should be %(right)s.") % words)
