"""How results become ratings: openskill's Plackett-Luce model, told how much of a game is luck."""

import math
from collections.abc import Mapping, Sequence

from openskill.models import PlackettLuce

from games.engine import Rules
from games.models.rating import Skill

Noise = Mapping[str, tuple[float, float]]
# In rating points for one deal: between two players, and among more, where skill counts for less.
# `python -m benchmarks.rating_fit --fit` finds them.
DEAL_NOISE: Noise = {"classic": (140, 200), "duel": (220, 220), "eights": (100, 400)}
DRIFT = 4  # how far a player's true strength may move from one match to the next


def after(
    rules: Rules, skills: Sequence[Skill], places: Sequence[int], noise: Noise = DEAL_NOISE
) -> list[Skill]:
    # openskill's own gamma would keep a rating unsure, and so jumpy, for thousands of matches.
    model = PlackettLuce(beta=_beta(rules, noise), tau=DRIFT, gamma=lambda *_: 1.0)
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(places))
    return [Skill(team[0].mu, team[0].sigma) for team in rated]


def chances(rules: Rules, skills: Sequence[Skill], noise: Noise = DEAL_NOISE) -> list[float]:
    """Each player's chance of winning, on the curve that `after` learns from."""
    # Not openskill's `predict_win`, which uses another curve and never gives more than 2 in n.
    spread = math.sqrt(sum(skill.sigma**2 + _beta(rules, noise) ** 2 for skill in skills))
    weights = [math.exp(skill.mu / spread) for skill in skills]
    return [weight / sum(weights) for weight in weights]


def _beta(rules: Rules, noise: Noise) -> float:
    """Luck grows with the table, and evens out over more deals."""
    deals = 1 if rules.is_quick else rules.rounds or max(1, 7 / (rules.players - 1))
    return noise[rules.game][rules.players > 2] * math.sqrt(rules.players / deals)
