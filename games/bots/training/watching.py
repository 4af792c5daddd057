"""Teaching a reader: it guesses the hands of players whom it watches, and is then shown them."""

import numpy as np

from games.bots.features.reading import Reading
from games.bots.features.tricks import outlook
from games.bots.players import choosing
from games.bots.practice import Options
from games.bots.practice.cards import Array
from games.bots.practice.clues import chances
from games.bots.practice.tells import WatchedTables
from games.bots.training.optimisers import Adam
from games.bots.training.partners import VARIED, drawn
from games.engine import Rules

CARDS_A_STEP = 8192
Guesses = tuple[Array, Array, Array]  # for each card: its features, its plain odds, and the truth


def watch(rules: Rules, rounds: int, chance: np.random.Generator) -> list[Guesses]:
    """Watch so many rounds, and return what a player had to guess before choices in them."""
    tables = WatchedTables.dealt(rules, rounds, chance)
    choose = choosing(tables, *drawn(VARIED, (rounds, rules.players), chance), chance)
    guesses = []

    def guess_and_choose(options: Options) -> Array:
        # A bigger table has more hands to guess, so it is asked less often.
        asked = options.tables[chance.random(len(options.tables)) < 1 / (rules.players - 1)]
        reading = Reading(tables, outlook(tables, asked))
        truth = tables.hands[reading.cards] / reading.copies
        guesses.append((reading.features, reading.odds, truth))
        return choose(options)

    tables.play_out(guess_and_choose, chance)
    return guesses


def learn_to_read(
    optimiser: Adam, guesses: list[Guesses], rate: float, chance: np.random.Generator
) -> None:
    """Go once through these guesses in shuffled batches, with a step towards the truth for each."""
    features, odds, truth = map(np.concatenate, zip(*guesses, strict=True))
    steps = max(1, len(truth) // CARDS_A_STEP)
    for some in np.array_split(chance.permutation(len(truth)), steps):
        activity = optimiser.network.activity(features[some])
        wanted = np.zeros_like(activity[-1])
        wanted[:, 0] = truth[some] - chances(odds[some] + activity[-1][:, 0])
        optimiser.step(optimiser.network.slopes(activity, wanted / len(some)), rate)
