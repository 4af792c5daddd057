"""Asking the coach for a move."""

from django.utils.translation import gettext as _

from accounts.models import Player
from games.bots import BOTS
from games.bots.fallback import move_or_fallback
from games.kinds import kind_of
from games.models import Match, Seat
from games.tables import presence
from games.tables.locking import check_current, locked_match
from games.tables.refusals import NotAllowed, StaleRequest


def are_given(match: Match) -> bool:
    """Return whether this table gives hints."""
    return kind_of(match).gives_hints and not match.rated


def have_a_cost(match: Match) -> bool:
    """Return whether a hint would take this match out of the statistics."""
    return are_given(match) and not (match.assisted or match.rules.open_hands)


def take_hint(code: str, player: Player | None, version: int) -> Match:
    """Store the coach's move on the seat whose turn it is, and mark the match as assisted."""
    # The coach thinks before the lock is taken, like any bot.
    seen = Match.objects.get(code=code)
    if (asker := _asker(seen, player, version)).hint:
        return seen
    move = move_or_fallback(BOTS["master"], seen.view_from(asker.number))
    with locked_match(code) as match:
        seat = _asker(match, player, version)
        seat.hint, match.assisted = move, True
        seat.save(update_fields=["hint"])
    return match


def _asker(match: Match, player: Player | None, version: int) -> Seat:
    held = presence.seats_in_play(match, player)
    if not are_given(match):
        raise NotAllowed(_("There are no hints at this table."))
    check_current(match, version, match.position_version)
    for seat in held:
        if seat.has_turn:
            return seat
    raise StaleRequest(_("You can have a hint when it is your turn."))
