"""The site's settings, with one more game."""

from pathlib import Path

from games.engine.rulebook import GAMES
from goboom_site.settings import *  # noqa: F403
from goboom_site.settings import TEMPLATES
from tests.games.tiny_game.game import Toss

GAMES["toss"] = Toss()  # the one line

TEMPLATES[0]["DIRS"].append(Path(__file__).with_name("templates"))
