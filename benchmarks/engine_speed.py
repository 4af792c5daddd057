"""Moves a second on one core: shuffling, dealing, listing legal moves and playing one at random."""

import statistics
import time
from random import Random

from games import engine

TABLES = [("classic", 2), ("classic", 4), ("classic", 12), ("duel", 2), ("eights", 4)]
MOVES, RUNS = 100_000, 5


def moves_a_second(rules: engine.Rules) -> float:
    chance, shuffler = Random(0), engine.Shuffler("benchmark")
    moves = rounds = 0
    start = time.process_time()
    while moves < MOVES:
        rounds += 1
        state = engine.deal(rules, shuffler.dealer(rules, rounds), shuffler.pack(rules, rounds))
        reshuffle = shuffler.refills(rounds)
        while state.turn is not None:
            state = engine.play(state, chance.choice(engine.legal_moves(state)), reshuffle)
        moves += len(state.history)
    return moves / (time.process_time() - start)


if __name__ == "__main__":
    for game, players in TABLES:
        rules = engine.read_rules({"game": game}, players)
        speed = statistics.median(moves_a_second(rules) for _ in range(RUNS))
        print(f"{game:8} {players:2} players {speed:10,.0f} moves a second")
