"""An entrant's own page: their table, its reports and their standing."""

from typing import Any

from tournaments.display.names import Audience
from tournaments.display.overview import Overview, table_title
from tournaments.display.room.reports import sent_sheets, sheets_differ
from tournaments.models import Entrant


def seat_page(entrant: Entrant) -> dict[str, Any]:
    """Return the context of an entrant's own page."""
    event = entrant.event
    overview = Overview(event, Audience.ROOM)
    table = overview.tables().filter(assignments__entrant=entrant).last()
    own = table and next(one for one in table.assignments.all() if one.entrant_id == entrant.pk)
    scoring = table and own and not (table.outcome or own.absent or event.ended_at)
    reports = list(table.reports.all()) if table and scoring else []
    sent = sent_sheets(overview, table, reports) if table and reports else []
    return {
        "event": event,
        "entrant": entrant,
        "name": overview.names[entrant.pk],
        "table": table,
        "tile": table and overview.tile(table_title(table), table),
        "leader": table and overview.names[table.assignments.all()[0].entrant_id],
        "scoring": scoring,
        "begun": any(one.entrant_id == entrant.pk for one in reports),
        "own": next((one for one in sent if one.by.entrant == entrant), None),
        "others": [one for one in sent if one.by.entrant != entrant],
        "differ": sheets_differ(sent),
        "standing": overview.standing_of.get(entrant.pk) if overview.has_results else None,
        "entrants": len(overview.ranking),
    }
