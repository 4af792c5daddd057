"""An entrant's page: their path through a bracket, and the working behind their place."""

from functools import singledispatch
from typing import Any

from tournaments.display.bracket import Bracket
from tournaments.display.overview import Overview
from tournaments.formats.arena import ArenaStanding
from tournaments.formats.standings import Standing


def has_page(overview: Overview, pk: int) -> bool:
    return pk in overview.standing_of or pk in overview.event.seeds


def entrant_page(overview: Overview, pk: int) -> dict[str, Any]:
    """Return the context of the page of an entrant who has one."""
    event, name, standing = overview.event, overview.names[pk], overview.standing_of.get(pk)
    context = {
        "name": name,
        "place": name.entrant.place or (standing and not event.seeds and standing.place),
        "entrants": len(overview.ranking),
        "path": Bracket(overview).path_of(pk) if pk in event.seeds else [],
    }
    if standing is None:
        return context
    return context | {
        "standing": standing,
        "rounds": _working(standing, overview),
        "all_meet": event.setup.all_meet,
        "neighbours": overview.standings[max(0, standing.place - 2) : standing.place + 1],
        "figures": ["score", *event.setup.tie_break_order, "lot"],
    }


@singledispatch
def _working(standing: Standing, overview: Overview) -> list[tuple[Any, ...]]:
    """Return each round's tie-breaks, with each opponent's name, result and strength."""
    return [
        (
            one,
            [
                (overview.names[other], score, one.strengths[other])
                for other, score in one.result.against.items()
            ],
        )
        for one in standing.rounds
    ]


@_working.register
def _of_an_arena(standing: ArenaStanding, overview: Overview) -> list[tuple[Any, ...]]:
    """Return each table's result, that before any doubling, and the result against each name."""
    both = [(one, one.plain(standing.entrant)) for one in standing.results]
    return [
        (one, plain, [(overview.names[other], score) for other, score in plain.against.items()])
        for one, plain in both
    ]
