"""Asking a bot at a real table, where no fault of its own may keep people waiting."""

import logging
from random import Random
from typing import Any

from games.bots import Bot
from games.bots.child_process import ChildProcess, NoAnswer
from games.bots.tips import tips
from games.engine import Move, View

log = logging.getLogger(__name__)

SECONDS = 5.0  # enough to start the child process on a slow laptop

bot_process = ChildProcess(niceness=2)


def move_or_fallback(bot: Bot, view: View[Any]) -> Move:
    """Return the bot's move, or that of `tips` if it fails, overruns or breaks the rules."""
    if bot is not tips and len(view.legal) > 1:
        try:
            if (move := bot_process.call(bot, view, Random(), seconds=SECONDS)) in view.legal:
                return move
        except NoAnswer:
            pass
        except Exception:
            log.exception("A bot failed")
        log.warning("A bot gave no legal move within %s s, so the careful bot moved", SECONDS)
    return tips(view, Random())
