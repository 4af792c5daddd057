"""The middle of a table where tricks are played: the trick in play and the one before it."""

from games.display.turns import Turn
from games.engine import PASS, Rules
from games.engine.classic import Trick, Tricks, winning
from games.live import Region


class ShownTrick:
    """One trick's plays, which differ between viewers only in whose is called "You"."""

    def __init__(self, trick: Trick, turns: list[Turn], rules: Rules, round_number: int) -> None:
        self.turns, self.round_number = turns, round_number
        self.best = winning(trick, rules)[0] if trick else None
        self.named = [self._play(turn, turn.by.name) for turn in turns]

    def plays(self, you: int | None) -> list[Region]:
        return [
            self._play(turn, "") if turn.by.number == you else named
            for turn, named in zip(self.turns, self.named, strict=True)
        ]

    def _play(self, turn: Turn, name: str) -> Region:
        return Region.shared(
            "",
            "games/tables/play.jinja",
            id=f"play-{self.round_number}-{turn.number}",  # so that the page knows which is new
            card=turn.card,
            drew=turn.drew,
            seat=turn.by.number,
            name=name,
            lead=turn is self.turns[0],
            best=turn.by.number == self.best,
        )


class ShownTricks:
    """The trick in the centre, and the one before it, if any.

    A whole trick stays in the centre, with its taker, until the next lead.
    """

    def __init__(self, tricks: Tricks, done: list[Turn], rules: Rules, round_number: int) -> None:
        trick, previous = tricks
        if is_taken := bool(previous and not trick):
            trick, previous = previous, ()
        start = len(done) - len(trick)
        self.now = ShownTrick(trick, done[start:], rules, round_number)
        self.last = ShownTrick(previous, done[start - len(previous) : start], rules, round_number)
        self.fan = tuple((card, seat == self.last.best) for seat, card in previous if card != PASS)
        takers = (turn.by for turn in self.now.turns if turn.by.number == self.now.best)
        self.taker = next(takers) if is_taken else None

    def centre(self, you: int | None) -> Region:
        return Region(
            "centre",
            "games/tables/trick.jinja",
            plays=self.now.plays(you),
            taker=self.taker.name if self.taker else "",
            you_take=bool(self.taker and self.taker.number == you),
        )

    def last_trick(self, you: int | None) -> Region | None:
        if not self.last.turns:
            return None
        return Region("", "games/tables/last_trick.jinja", fan=self.fan, plays=self.last.plays(you))
