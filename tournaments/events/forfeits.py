"""Somebody does not play at a table that has been seated."""

from games.tables import assigned
from tournaments.models import Event, EventTable, Outcome


def forfeit(event: Event, table: EventTable, entrant_id: int) -> None:
    """Have an entrant forfeit an open table, and decide it if that leaves nothing to play for.

    The caller holds the lock. Any report had other columns, so it goes.
    """
    table.assignments.filter(entrant=entrant_id).update(absent=True)
    table.reports.all().delete()
    left = table.assignments.filter(absent=False)
    if left.count() > _places_through(event, table):
        return
    # A match that is over has a result of its own on the way, which knows who came.
    if table.match is None or assigned.call_off_waiting(table.match.code):
        left.update(place=1)
        event.tables.filter(pk=table.pk).update(outcome=Outcome.FORFEIT)


def _places_through(event: Event, table: EventTable) -> int:
    slots = event.setup.bracket(len(event.seeds)) if table.slot else []
    return next((slot.through for slot in slots if slot.key == table.slot), 1)
