"""Matches between bots, each bot taking every seat in turn over the same deals."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from games import engine
from games.bots import Bot
from games.bots.program import BotFailure
from games.engine.language import gettext as _
from games.engine.records import RoundRecord, write_record


@dataclass
class Contender:
    """A bot in the arena, with its wins and the time that its choices took."""

    name: str
    bot: Bot
    wins: int = 0
    choices: int = 0
    seconds: float = 0

    @property
    def mean_ms(self) -> float:
        """The milliseconds that it took on average, where it had a choice."""
        return 1000 * self.seconds / self.choices if self.choices else 0.0

    def choose(self, view: engine.View[Any], chance: Random) -> engine.Move:
        """Ask the bot for a move, and time it. Raise BotFailure if the move is not legal."""
        start = time.perf_counter()
        move = self.bot(view, chance)
        if len(view.legal) > 1:
            self.choices += 1
            self.seconds += time.perf_counter() - start
        if move not in view.legal:
            message = _("It answered “%(answer)s”, but the legal moves were: %(legal)s.")
            raise BotFailure(message % {"answer": move[:40], "legal": " ".join(view.legal)})
        return move


class ArenaMatch:
    """One match between contenders: `number`, counted from 0, of the series that `seed` names."""

    def __init__(
        self, rules: engine.Rules, contenders: Sequence[Contender], seed: int, number: int
    ) -> None:
        deals, shift = divmod(number, rules.players)
        self.rules, self.number = rules, number
        self.seats = [contenders[(seat - shift) % rules.players] for seat in range(rules.players)]
        self.shuffler = engine.Shuffler(f"{seed} {deals}")
        # One each, so that how much chance one bot uses does not alter another's play.
        self.chances = [Random(f"{seed} {number} {seat}") for seat in range(rules.players)]
        self.totals = [0] * rules.players
        self.rounds: list[RoundRecord] = []

    def play(self) -> dict[str, Any]:
        """Play the match, count the win for its winner, and return the record."""
        while True:
            last = self._play_round(len(self.rounds) + 1)
            if engine.match_is_over(self.rules, self.totals, len(self.rounds)):
                break
        places = engine.places(last, self.totals)
        self.seats[places.index(1)].wins += 1
        return write_record(self.rules, [seat.name for seat in self.seats], self.rounds, places)

    def _play_round(self, number: int) -> engine.State[Any]:
        pack = self.shuffler.pack(self.rules, number)
        state = engine.deal(self.rules, self.shuffler.dealer(self.rules, number), pack)
        reshuffle = self.shuffler.refills(number)
        while state.turn is not None:
            state = engine.play(state, self._ask(state, state.turn), reshuffle)
        scores, moves = engine.round_scores(state), [entry[1] for entry in state.history]
        self.totals = [total + score for total, score in zip(self.totals, scores, strict=True)]
        self.rounds += [
            RoundRecord(state.dealer, pack, state.refills, moves, state.winners, scores)
        ]
        return state

    def _ask(self, state: engine.State[Any], seat: int) -> engine.Move:
        contender = self.seats[seat]
        try:
            return contender.choose(engine.view_of(state, seat, self.totals), self.chances[seat])
        except BotFailure as failure:
            where = _("%(bot)s failed in match %(match)d, round %(round)d, move %(move)d.") % {
                "bot": contender.name,
                "match": self.number + 1,
                "round": len(self.rounds) + 1,
                "move": len(state.history) + 1,
            }
            raise BotFailure(f"{where} {failure}") from None


def interval(wins: int, matches: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a win rate, which stays sound near 0 and 1."""
    z_squared = 1.96**2
    middle = wins + z_squared / 2
    margin = math.sqrt(z_squared * (wins * (matches - wins) / matches + z_squared / 4))
    low, high = ((middle + sign * margin) / (matches + z_squared) for sign in (-1, 1))
    return max(low, 0), min(high, 1)
