"""How long a table waits before it goes on by itself, so that people can follow."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Match, Status

# Seconds, each multiplied by the site's pace.
BOT_TURN = 1.2
FIRST_TURN = 2.2
FINISHED_TRICK = 1.5
SCORE_SHEET = 30.0


def linger(match: Match) -> float:
    """The seconds for which this position should stay in view, however fast the next player is."""
    finished_trick = match.state.history and not match.state.centre.trick
    return FINISHED_TRICK * settings.PACE if finished_trick else 0


def next_step_due(match: Match) -> datetime | None:
    if match.status != Status.PLAYING:
        return None
    if match.state.turn is None:
        seconds = SCORE_SHEET * settings.PACE
    elif match.seated[match.state.turn].bot:
        seconds = (BOT_TURN if match.state.history else FIRST_TURN) * settings.PACE + linger(match)
    else:
        return None
    return timezone.now() + timedelta(seconds=seconds)
