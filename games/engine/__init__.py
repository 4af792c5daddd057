"""The rules of the games, in plain Python. States are immutable: a move returns a new one."""

from games.engine.cards import DRAW, PASS, Card, Move
from games.engine.errors import BadDeal, BadRules, IllegalMove, RuleError, UnreadableMove
from games.engine.names import card_name
from games.engine.round import deal, legal_moves, play, play_through
from games.engine.rulebook import read_rules
from games.engine.rules import Rules
from games.engine.scoring import match_is_over, places, round_scores
from games.engine.shuffle import Shuffler
from games.engine.state import State
from games.engine.view import View, view_of

__all__ = [
    "DRAW",
    "PASS",
    "BadDeal",
    "BadRules",
    "Card",
    "IllegalMove",
    "Move",
    "RuleError",
    "Rules",
    "Shuffler",
    "State",
    "UnreadableMove",
    "View",
    "card_name",
    "deal",
    "legal_moves",
    "match_is_over",
    "places",
    "play",
    "play_through",
    "read_rules",
    "round_scores",
    "view_of",
]
