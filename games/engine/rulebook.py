"""The games on offer, and reading a table's choice of options."""

from collections.abc import Mapping
from typing import Any

from games.engine.classic import Classic
from games.engine.duel import Duel
from games.engine.eights import Eights
from games.engine.errors import BadRules
from games.engine.game import Allowed, Game
from games.engine.language import gettext as _
from games.engine.rules import Rules

# The only list of the games. A name here is stored in matches, ratings and records.
GAMES: dict[str, Game[Any]] = {
    "classic": Classic(),
    "duel": Duel(),
    "eights": Eights(),
}
MAIN_GAME = "classic"  # Go Boom itself, which is played unless another is chosen

SHARED_OPTIONS: Mapping[str, Allowed] = {
    "target": range(1, 1001),
    "rounds": range(1, 49),
    "open_hands": (False, True),
}


def read_rules(options: Mapping[str, object], players: int) -> Rules:
    """Return the rules for a table of `players`, from a JSON object that may leave options out.

    Raise BadRules if the options make no game.
    """
    chosen = dict(options)
    name = chosen.pop("game", None)
    _check("game", name, tuple(GAMES))
    game = GAMES[str(name)]
    _check("players", players, game.players)

    allowed = {**SHARED_OPTIONS, **game.options}
    for option, value in chosen.items():
        if option not in allowed:
            words = {"option": option[:40], "game": name}
            raise BadRules(option, _("“%(option)s” is not an option of %(game)s.") % words)
        _check(option, value, allowed[option])

    values: dict[str, Any] = game.defaults(players) | chosen
    if "rounds" in chosen:
        if "target" in chosen:
            raise BadRules("rounds", _("Give a target or a number of rounds, not both."))
        del values["target"]
    rules = Rules(str(name), players, **values)
    _check_enough_cards(game, rules)
    return rules


def _check(option: str, value: object, allowed: Allowed) -> None:
    # The exact type, because Python holds True and 1.0 equal to 1.
    if type(value) is type(allowed[0]) and value in allowed:
        return
    if len(allowed) == 1:
        words = {"option": option, "value": allowed[0]}
        raise BadRules(option, _("In this game “%(option)s” is always %(value)s.") % words)
    if isinstance(allowed, range):
        message = _("“%(option)s” must be a whole number from %(low)d to %(high)d.")
        raise BadRules(option, message % {"option": option, "low": allowed[0], "high": allowed[-1]})
    choices = ", ".join(str(choice).lower() for choice in allowed)
    message = _("“%(option)s” must be one of: %(choices)s.")
    raise BadRules(option, message % {"option": option, "choices": choices})


def _check_enough_cards(game: Game[Any], rules: Rules) -> None:
    needed = rules.players * rules.hand_size + game.smallest_stock
    cards = len(game.pack(rules))
    if needed > cards:
        message = _(
            "There are too few cards. Dealing %(hand_size)d each to %(players)d players and "
            "leaving a stock takes %(needed)d, and there are only %(cards)d."
        )
        figures = {"players": rules.players, "hand_size": rules.hand_size}
        raise BadRules("hand_size", message % (figures | {"needed": needed, "cards": cards}))
