"""The sample club's arenas and its cup over days."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.utils import timezone

from accounts.models import Player
from games.models import BotLevel
from games.models.match import SLOW_SECONDS
from games.tables import seating
from games.tables.locking import locked_match
from games.tasks.settling import settle
from goboom_site.demo.matches import backdate, play_out
from tournaments.events import entries, organising, running
from tournaments.formats.arena_seating import REST
from tournaments.models import Club, Event

ONE_DEAL = {"game": "classic", "rounds": 1}
ARENA = {"format": "arena", "options": ONE_DEAL, "table_size": 2, "turn_seconds": 30}
SEATINGS = 8  # of the arena that has been played


def play_table(code: str, chance: Random) -> None:
    """Have everybody come to an event's table, and bots play it out for them."""
    with locked_match(code) as match:
        for seat in match.seated:
            seat.ready = True
        seating.begin(match)
        play_out(match, chance)
    settle(code)


def sample_arena(club: Club, players: Sequence[Player], chance: Random) -> Event:
    """Play an arena to its end, and leave another for its owner to start."""
    event = _event(club, players, "Sample arena", 1, ARENA)
    organising.start(event.code, players[0])
    row = Event.objects.filter(pk=event.pk)
    for _ in range(SEATINGS):
        running.advance(event.code)
        for code in event.open_match_codes():
            play_table(code, chance)
            with locked_match(code) as match:  # so that its players have read their result
                backdate(match, timezone.now() - timedelta(seconds=REST))
    row.update(clock_ends_at=timezone.now())
    while not row.get().ended_at:
        running.advance(event.code)
    _event(club, players[:1], "Sample arena to start", 3, ARENA | {"arena_minutes": 15})
    return event


def sample_cup_over_days(club: Club, players: Sequence[Player], chance: Random) -> Event:
    """Start a round robin over days, in which the games of the first round have ended."""
    settings = {"format": "round_robin", "options": ONE_DEAL, "table_size": 2}
    slow = {"over_days": True, "turn_seconds": 3 * SLOW_SECONDS}
    event = _event(club, players, "Sample cup over days", 0, settings | slow)
    organising.start(event.code, players[0])
    running.advance(event.code)
    for number, code in enumerate(event.open_match_codes()):
        if number >= len(players) // 2:
            with locked_match(code) as match:
                seating.begin(match)
        else:
            play_table(code, chance)
    return event


def _event(
    club: Club, players: Sequence[Player], name: str, bots: int, settings: dict[str, object]
) -> Event:
    """Make an event of the first player's, which these players and so many bots have entered."""
    event = organising.create(club, players[0], name=name, **settings)
    for player in players:
        entries.enter(event.code, player, player)
    entries.add_bots(event.code, players[0], bots, BotLevel.TIPS)
    return event
