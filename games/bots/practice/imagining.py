"""Guessing the hidden cards: whole deals that fit every draw and pass so far."""

import numpy as np

from games.bots.practice.cards import WIDTH, Array
from games.bots.practice.tables import Tables

SWAPS = 40  # times that every hidden card is offered a swap


def imagined(
    seen: Tables, deals: int, chance: np.random.Generator, leaning: Array | None = None
) -> Tables:
    """Return copies of one table from `Tables.seen`, each with its own guess at what is hidden.

    `leaning` weighs each card for each seat and the stock, in place of the table's own hunches.
    """
    hidden = seen.counts[0] - np.append(seen.hands[0].sum(axis=1), 0).astype(int)
    cards = np.repeat(
        np.arange(WIDTH), (seen.pack - seen.gone[0] - seen.hands[0].sum(0)).astype(int)
    )
    # A place is one card's worth of a hand, the newest first, or of the stock.
    holders = np.repeat(np.arange(len(hidden)), hidden)
    age = np.concatenate([*map(np.arange, hidden[:-1]), np.zeros(hidden[-1])])
    hunch = seen.clues.leaning(0, holders) if leaning is None else leaning[holders]
    welcome = (seen.clues.capacity[0, holders] > age[:, None]) * hunch

    guesses = np.tile(cards[_any_fit(welcome[:, cards] > 0)][:, None], deals)
    for _ in range(SWAPS):
        one, other = chance.permutation(len(cards))[: len(cards) // 2 * 2].reshape(2, -1)
        a, b = guesses[one], guesses[other]
        kept = welcome[one[:, None], a] * welcome[other[:, None], b]
        swapped = welcome[one[:, None], b] * welcome[other[:, None], a]
        swap = chance.random(a.shape, np.float32) * (kept + swapped) < swapped
        guesses[one], guesses[other] = np.where(swap, b, a), np.where(swap, a, b)
    tables = seen.at(np.zeros(deals, int))
    tables.share_out(guesses.T, hidden)
    return tables


def _any_fit(allowed: Array) -> list[int]:
    """Find a different allowed card for each place, by augmenting paths.

    The real deal proves that there is a way.
    """
    place_of: dict[int, int] = {}
    choices = [np.flatnonzero(cards).tolist() for cards in allowed]

    def fill(place: int, tried: set[int]) -> bool:
        for card in sorted(choices[place], key=place_of.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in place_of or fill(place_of[card], tried):
                    place_of[card] = place
                    return True
        return False

    for place in range(len(choices)):
        fill(place, set())
    return sorted(place_of, key=place_of.__getitem__)
