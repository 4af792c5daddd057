"""The score sheets that players have sent from a table."""

from collections import defaultdict
from typing import NamedTuple

from games import engine
from games.pad.sheet import Sheet
from tournaments.display.names import EntrantName
from tournaments.display.overview import Overview
from tournaments.display.shared import once_a_version
from tournaments.models import Event, EventTable, ScoreReport


class SentSheet(NamedTuple):
    """A report as it is shown for confirming."""

    by: EntrantName
    sheet: Sheet
    value: str  # for the button that confirms it


@once_a_version
def reports_by_table(event: Event) -> dict[int, list[ScoreReport]]:
    """Return the reports, sent or not, by the id of their table."""
    reports = defaultdict(list)
    for report in ScoreReport.objects.filter(table__event=event):
        reports[report.table_id].append(report)
    return dict(reports)


def sent_sheets(
    overview: Overview, table: EventTable, reports: list[ScoreReport]
) -> list[SentSheet]:
    """Return the sheets of those of a table's reports that have been sent."""
    names = [
        str(overview.names[one.entrant_id]) for one in table.assignments.all() if not one.absent
    ]
    rules = engine.read_rules(overview.event.options, len(names))
    return [
        SentSheet(
            overview.names[one.entrant_id],
            Sheet(rules, names, **one.sheet),
            f"{table.pk}-{one.pk}-{one.fingerprint}",
        )
        for one in reports
        if one.sent
    ]


def sheets_differ(sent: list[SentSheet]) -> bool:
    return not all(one.sheet.agrees_with(other.sheet) for one in sent for other in sent)
