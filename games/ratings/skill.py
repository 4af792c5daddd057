"""How results become ratings: openskill's Plackett-Luce model, told how much of a game is luck."""

import math
from collections.abc import Sequence

from openskill.models import PlackettLuce

from games.engine import Rules
from games.engine.rulebook import GAMES
from games.models.rating import Skill

Noise = tuple[float, float]  # to try in place of the game's own `rating_noise`

DRIFT = 4  # how far a player's true strength may move from one match to the next


def after_match(
    rules: Rules, skills: Sequence[Skill], places: Sequence[int], noise: Noise | None = None
) -> list[Skill]:
    """Return each player's skill after a match that ended in these places."""
    # openskill's own gamma would keep a rating unsure, and so jumpy, for thousands of matches.
    model = PlackettLuce(beta=_beta(rules, noise), tau=DRIFT, gamma=lambda *_: 1.0)
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(places))
    return [Skill(team[0].mu, team[0].sigma) for team in rated]


def win_chances(rules: Rules, skills: Sequence[Skill], noise: Noise | None = None) -> list[float]:
    """Return each player's chance of winning, on the curve that `after_match` learns from."""
    # Not openskill's `predict_win`, which uses another curve and never gives more than 2 in n.
    spread = math.sqrt(sum(skill.sigma**2 + _beta(rules, noise) ** 2 for skill in skills))
    weights = [math.exp(skill.mu / spread) for skill in skills]
    return [weight / sum(weights) for weight in weights]


def _beta(rules: Rules, noise: Noise | None) -> float:
    """Return how much of a match is luck, in rating points.

    Luck grows with the table, and evens out over more deals.
    """
    deals = 1 if rules.is_quick else rules.rounds or max(1, 7 / (rules.players - 1))
    of_one_deal = (noise or GAMES[rules.game].rating_noise)[rules.players > 2]
    return of_one_deal * math.sqrt(rules.players / deals)
