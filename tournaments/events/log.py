"""Writing in an event's log."""

from accounts.models import Player
from tournaments.models import Action, Entrant, Event, LogEntry


def log(
    event: Event,
    action: Action,
    by: Player | None = None,
    entrant: Entrant | None = None,
    reason: str = "",
    **details: int,
) -> LogEntry:
    """Add an entry to an event's log. `details` fill in the action's sentence."""
    return event.log.create(action=action, by=by, entrant=entrant, reason=reason, details=details)
