"""The terms of rated matches in words, and why one did not count as usual."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from games.kinds import kind_of
from games.models import Match, Seat, Verdict

AWAY = _("Leaving counts as a loss, and so does being away when the game ends.")
EARLY_LEAVE = _(
    "Twice a day you can leave before your first move without a loss. Nobody gains from that."
)
FORCED_COUNTS = _("A move that plays itself counts as your first.")
DAILY_LIMIT = _("Only five games a day between the same people count.")

REASONS = {
    Verdict.EARLY_LEAVE: _("Leaving before one's first move gives nobody a gain."),
    Verdict.PENALTY: _("Leaving before one's first move is a loss from the third time in a day."),
    Verdict.DAILY_LIMIT: DAILY_LIMIT,
}


def leaving_terms(match: Match, held: Iterable[Seat] = ()) -> tuple[str, ...]:
    """Return the sentences on what leaving this match does to the rating of whoever holds these."""
    if any(seat.is_uncounted for seat in held):
        return str(_("It does not count for you, though.")), str(DAILY_LIMIT)
    terms = (AWAY, EARLY_LEAVE, FORCED_COUNTS) if match.plays_forced else (AWAY, EARLY_LEAVE)
    return tuple(map(str, terms)) if match.is_strictly_rated else ()


def all_terms(match: Match) -> tuple[str, ...]:
    """Return the sentences on when this match counts for the ratings."""
    has_limit = match.is_strictly_rated and kind_of(match).has_daily_limit
    return leaving_terms(match) + ((str(DAILY_LIMIT),) if has_limit else ())


def counted_for_nobody(match: Match) -> bool:
    """Return whether it was decided that a rated match moves no rating."""
    return all(seat.is_uncounted for seat in match.seated)


def reasons(seats: Iterable[Seat]) -> tuple[str, ...]:
    """Return a sentence for each reason why a match did not count as usual for these seats."""
    verdicts = {seat.verdict for seat in seats}
    return tuple(str(reason) for verdict, reason in REASONS.items() if verdict in verdicts)
