"""How long a table waits before it goes on by itself, so that people can follow."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.engine.rulebook import GAMES
from games.kinds import kind_of
from games.models import Match, Pace, Seat, Status

# Seconds, each multiplied by the pace of the site and of the table.
BOT_TURN = 1.2
BOT_OPENING = 2.5
BOT_AFTER_DRAW = 0.7  # the same whether or not the card fits, or the wait would tell
LINGER = 1.5
SCORE_SHEET = 30.0
FACTORS: dict[str, float] = {Pace.SLOW: 1.8, Pace.NORMAL: 1, Pace.FAST: 0.45}


def linger(match: Match) -> float:
    """Return the seconds for which this position stays in view, however fast the next player is."""
    return _paced(match, LINGER) if GAMES[match.game].worth_a_look(match.state.centre) else 0


def playing_out(match: Match, turns: int = 1) -> float:
    """Return the seconds that a page takes to show turns which were made all at once."""
    return _paced(match, BOT_TURN) * turns


def holiday_end(seat: Seat) -> datetime | None:
    """Return until when a seat's clock waits for its player's holiday, or its device owner's."""
    match = seat.match
    if not (match.is_slow and kind_of(match).pauses_for_holidays) or seat.bot:
        return None
    ends = (match.holidays[pk] for pk in seat.player_ids if pk in match.holidays)
    return max((end for end in ends if end > timezone.now()), default=None)


def is_paused(match: Match) -> bool:
    """Return whether the game waits for somebody to come back, because everybody is away.

    One that an event waits for goes on without them.
    """
    is_deserted = match.status == Status.PLAYING and all(seat.bot for seat in match.seated)
    return is_deserted and not kind_of(match).plays_on_without_people


def schedule(match: Match, *, out_of_time: bool = False, forced: int = 0) -> None:
    """Set when the table next goes on by itself: `due_at`, and whether that is `on_clock`.

    `out_of_time` says that a bot made the last move for a person. `forced` counts the turns
    that have just played themselves, which people get the time to watch.
    """
    kind = kind_of(match)
    if match.status == Status.WAITING:
        kind.schedule_start(match)
        return
    match.due_at, match.on_clock = None, False
    if match.status != Status.PLAYING or is_paused(match):
        return
    state, start = match.state, timezone.now()
    if state.turn is None:
        all_ready = all(seat.bot or seat.ready for seat in match.seated)
        seconds = _paced(match, BOT_OPENING if all_ready else SCORE_SHEET)
    elif state.has_drawn(state.turn) and (out_of_time or match.seated[state.turn].bot):
        seconds = _paced(match, BOT_AFTER_DRAW)
    elif match.seated[state.turn].bot:
        if kind.waits_for_go_on and GAMES[match.game].worth_a_look(state.centre):
            return  # until the learner says to go on
        seconds = _paced(match, BOT_TURN if state.history else BOT_OPENING)
    elif match.turn_seconds and not match.clock_stopped:
        seconds, match.on_clock = match.turn_seconds, True
        start = holiday_end(match.seated[state.turn]) or start
    else:
        return
    seconds += linger(match) + playing_out(match, forced)
    match.due_at = start + timedelta(seconds=seconds)


def seconds_left(match: Match) -> int | None:
    """Return the seconds until a person's deadline, or None if no clock is running."""
    if not (match.on_clock and match.due_at):
        return None
    return max(0, round((match.due_at - timezone.now()).total_seconds()))


def _paced(match: Match, seconds: float) -> float:
    site_pace: float = settings.PACE
    return seconds * site_pace * FACTORS[match.pace]
