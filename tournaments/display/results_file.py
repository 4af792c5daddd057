"""An event's results, for other programs."""

from typing import Any

from games.history.exports import csv_lines
from tournaments.display.overview import Overview


def _rows(overview: Overview) -> list[dict[str, Any]]:
    young, rows = {name.entrant.pk: place for place, name in overview.childrens_ranking}, []
    for place, name in overview.ranking:
        standing = overview.standing_of.get(name.entrant.pk)
        figures = {
            by: standing.figures.get(by) if standing else None
            for by in ["score", *overview.event.setup.tie_break_order]
        }
        rows.append(
            {"place": place, "id": name.entrant.pk, "name": name.name}
            | {
                by: None if value is None else round(float(value), 4)
                for by, value in figures.items()
            }
            | {
                "childrens_place": young.get(name.entrant.pk),
                "club_points": name.entrant.club_points,
            }
        )
    return rows


def as_csv(overview: Overview) -> str:
    """Return the ranking as a CSV file, one row for each entrant."""
    columns = [
        "place",
        "id",
        "name",
        "score",
        *overview.event.setup.tie_break_order,
        "childrens_place",
        "club_points",
    ]
    return "\N{BYTE ORDER MARK}" + csv_lines([columns, *(row.values() for row in _rows(overview))])


def as_json(overview: Overview) -> dict[str, Any]:
    """Return the event, its ranking and its tables as plain values."""
    event = overview.event
    return {
        "event": {"name": event.name, "format": event.format, "stage": event.stage}
        | {"rules": event.options, "started_at": event.started_at, "ended_at": event.ended_at},
        "results": _rows(overview),
        "tables": [
            {"round": table.round, "number": table.number, "outcome": table.outcome or None}
            | {
                "players": [
                    {"id": one.entrant_id, "name": overview.names[one.entrant_id].name}
                    | {"place": one.place, "total": one.total}
                    for one in table.assignments.all()
                ]
            }
            for table in overview.tables()
        ],
    }
