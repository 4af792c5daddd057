"""Tables of every kind, for tests that must hold at all of them."""

from games import engine
from games.engine import view_of
from tests.games.engine.positions import random_round

TABLES = [
    (2, {"game": "classic"}),
    (3, {"game": "classic", "scoring": "penalty", "ending": "finish_trick", "hand_size": 13}),
    (4, {"game": "classic", "rounds": 3, "open_hands": True}),
    (4, {"game": "classic", "packs": 2, "ties": "last", "target": 1000}),
    (6, {"game": "classic", "scoring": "wins", "hand_size": 8}),
    (12, {"game": "classic", "hand_size": 3, "target": 1}),
    (2, {"game": "duel"}),
    (2, {"game": "duel", "hand_size": 19}),
    (2, {"game": "duel", "hand_size": 17, "open_hands": True}),
    (2, {"game": "eights"}),
    (3, {"game": "eights", "scoring": "penalty", "open_hands": True, "hand_size": 13}),
    (7, {"game": "eights", "hand_size": 6}),
]
EVERY_KIND = [engine.read_rules(options, players) for players, options in TABLES]


def named(rules):
    return f"{rules.game}-{rules.players}x{rules.hand_size}"


def seen(state, totals=None):
    return view_of(state, state.turn, totals or [0] * state.rules.players)


def choices(rules, seeds):
    """The moments with a choice, in rounds of random play."""
    states = (state for seed in range(seeds) for state in random_round(rules, seed))
    return [state for state in states if len(engine.legal_moves(state)) > 1]
