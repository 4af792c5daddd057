"""What a round is worth to each seat's match, so that bots play for the score and not the round."""

import numpy as np

from games.bots.practice import Tables
from games.bots.practice.cards import Array
from games.engine import Rules

FAR = 120  # points from the target, past which the distance changes nobody's play


def counts_points(rules: Rules) -> bool:
    """Return whether card points matter to the match.

    In a single round, whoever goes out has the best score however it is kept.
    """
    return rules.scoring != "wins" and rules.rounds != 1


def needed(rules: Rules, totals: Array) -> Array:
    """Return how far each seat is from ending the match.

    It goes by the target alone, since a view does not say how many rounds are left.
    """
    most = totals.max(axis=1, keepdims=True)
    return np.minimum((rules.target or np.inf) - most, FAR) + most - totals


def match_chances(rules: Rules, needs: Array) -> Array:
    """Estimate each seat's chance of the match, from how far each is from ending it.

    Roughly: a lead counts for more as the end comes nearer, and for everything at the end.
    """
    nearest = needs.min(axis=1, keepdims=True)
    lead = needs if rules.scoring == "penalty" else -needs
    lead = lead - lead.max(axis=1, keepdims=True)
    odds = np.exp(lead / np.where(nearest > 0, 40 + nearest / 2, 0.01))
    return odds / odds.sum(axis=1, keepdims=True)


def scores(tables: Tables) -> Array:
    """Return what each seat adds to its total for the finished rounds."""
    held = tables.hands @ tables.points
    if tables.rules.scoring == "penalty":
        return held
    if tables.rules.scoring == "points":
        return tables.winners * (held * ~tables.winners).sum(axis=1, keepdims=True)
    return tables.winners.astype(np.float32)


def round_shares(tables: Tables) -> Array:
    """Return each seat's share of the win in each round: 1 for a sole winner."""
    return tables.winners / np.maximum(tables.winners.sum(axis=1, keepdims=True), 1)


def gains(tables: Tables) -> Array:
    """Return how much the finished rounds raised each seat's chance of the match."""
    rules = tables.rules
    if not counts_points(rules):
        return round_shares(tables) - 1 / rules.players
    needs = needed(rules, tables.totals)
    return match_chances(rules, needs - scores(tables)) - match_chances(rules, needs)


def scale(rules: Rules) -> int:
    """Return the factor by which the networks see gains multiplied.

    It makes them of a size under any scoring.
    """
    return 3 if counts_points(rules) else 2
