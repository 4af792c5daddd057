"""How long a table waits before it goes on by itself, so that people can follow."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.engine.rulebook import GAMES
from games.models import Match, Status

# Seconds, each multiplied by the site's pace.
BOT_TURN = 1.2
BOT_OPENING = 2.5
BOT_AFTER_DRAW = 0.7  # the same whether or not the card fits, or the wait would tell
LINGER = 1.5
SCORE_SHEET = 30.0


def linger(match: Match) -> float:
    """The seconds for which this position should stay in view, however fast the next player is."""
    return LINGER * settings.PACE if GAMES[match.game].worth_a_look(match.state.centre) else 0


def next_step_due(match: Match) -> datetime | None:
    if match.status != Status.PLAYING:
        return None
    state = match.state
    if state.turn is None:
        seconds = SCORE_SHEET
    elif not match.seated[state.turn].bot:
        return None
    elif state.has_drawn(state.turn):
        seconds = BOT_AFTER_DRAW
    else:
        seconds = BOT_TURN if state.history else BOT_OPENING
    return timezone.now() + timedelta(seconds=seconds * settings.PACE + linger(match))
