"""Reading an event's rows into the `Programme` that the formats work on."""

from collections import defaultdict
from fractions import Fraction
from itertools import compress, groupby

from tournaments.events.modes import mode_of
from tournaments.formats import tables
from tournaments.formats.programme import Programme
from tournaments.formats.wishes import Wishes
from tournaments.models import Assignment, Bye, Event, Presence
from tournaments.models.entrant import TAKING_PART


def programme_of(event: Event, *, drafts: bool = True) -> Programme:
    """Return an event as it stands. Without `drafts`, leave out unpublished tables and wishes."""
    taking_part = event.entrants.filter(presence__in=TAKING_PART).order_by("lot", "pk")
    entered = list(taking_part.values_list("pk", "presence", "bot"))
    presence = {pk: state for pk, state, _bot in entered}
    usual_bye = event.setup.main_format.bye_score
    byes = Bye.objects.filter(entrant__event=event).values_list("entrant", "round", "halves")
    granted = {(entrant, number): Fraction(halves, 2) for entrant, number, halves in byes}
    rounds, bracket = defaultdict(list), {}
    assignments = Assignment.objects.filter(table__event=event).order_by(
        "round", "table__number", "number"
    )
    assignments = assignments if drafts else assignments.filter(table__published=True)
    of_table = ("table", "round", "table__slot", "table__outcome", "table__went_on")
    rows = assignments.values_list(*of_table, "entrant", "place", "points", "absent")
    for (_, number, slot, outcome, went_on), seated in groupby(rows, key=lambda row: row[:5]):
        entrants, places, points, absent = zip(*(row[5:] for row in seated), strict=True)
        bye = granted.get((entrants[0], number), usual_bye)
        away = set(compress(entrants, absent))
        table = tables.Sitting(
            entrants, places if outcome else None, points, bye, went_on, away, number
        )
        if slot:
            bracket[slot] = table
        else:
            rounds[number].append(table)
    # With anyone who entered late and was seated between the two queries.
    drawn = (one for played in rounds.values() for table in played for one in table.entrants)
    return mode_of(event).programme_class(
        event.setup,
        lots={pk: lot for lot, pk in enumerate(dict.fromkeys([*presence, *drawn]), start=1)},
        present={pk for pk in presence if presence[pk] == Presence.IN},
        resting={pk for pk in presence if presence[pk] == Presence.RESTING},
        rounds=list(rounds.values()),
        planned=event.planned,
        seeds=event.seeds,
        bracket_tables=bracket,
        wishes=mode_of(event).wishes() if drafts else Wishes(),
        byes={entrant for entrant, number in granted if number == len(rounds) + 1},
        by_hand=event.drafted_by_hand,
        ended=event.ended_at is not None,
        bots={pk for pk, _state, bot in entered if bot},
    )
