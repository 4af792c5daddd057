"""Milliseconds for a decision with a choice, in matches to the usual target against `tips`."""

from games import engine
from games.bots import BOTS
from games.bots.arena import ArenaMatch, Contender

TABLES = [
    ("classic", 2),
    ("classic", 4),
    ("classic", 8),
    ("classic", 12),
    ("duel", 2),
    ("eights", 4),
]
LEVELS = ("strong", "expert", "master")
CHOICES = 400


def mean_ms(bot: str, game: str, players: int) -> float:
    rules = engine.read_rules({"game": game}, players)
    seats = [Contender(name, BOTS[name]) for name in [bot] + ["tips"] * (players - 1)]
    number = 0
    while seats[0].choices < CHOICES:
        ArenaMatch(rules, seats, 1, number := number + 1).play()
    return seats[0].mean_ms


if __name__ == "__main__":
    for game, players in TABLES:
        times = [f"{bot} {mean_ms(bot, game, players):5.2f}" for bot in LEVELS]
        print(f"{game:8}{players:3}", *times, sep="   ")
