"""Events in a room, run from the desk."""

from django.utils import timezone

from games.models.match import new_code
from tests.tournaments.setups import club_of, worked
from tournaments.events import organising
from tournaments.events.programme import programme_of
from tournaments.events.room import door, drafts, scores
from tournaments.events.running import store_final_places
from tournaments.models import Entrant, Person


def evening(organiser, names, club=None, start=True, **settings):
    usual = {"name": "Sample night", "options": {"game": "classic", "rounds": 1}, "rounds": 2}
    event = organising.create(
        club or club_of(organiser), organiser, in_room=True, **usual | settings
    )
    for name in names.split(", ") if names else []:
        walk_in(event, organiser, name)
    if start:
        organising.start(event.code, organiser)
    return worked(event)


def walk_in(event, by, name, new=True):
    child = name.endswith("*")
    return door.walk_in(event.code, by, name.rstrip("*"), child=child, key=new_code(), new=new)


def named(event, name):
    return next(one for one in event.entrants.with_names() if str(one) == name)


def seating(event, **which):
    return [
        [str(assignment.entrant) for assignment in table.assignments.all()]
        for table in event.tables.filter(**which)
    ]


def published(event, by):
    drafts.publish(event.code, by, worked(event).tables.filter(published=False).first().pk)
    return list(event.tables.filter(outcome=""))


def slip(event, table, order=sorted):
    """One deal, in which the first by name goes Boom and each next holds ten more."""
    names = [str(assignment.entrant) for assignment in scores.players_at(table)]
    return scores.sheet_at(
        event, table, {"deals": [[str(10 * order(names).index(n)) for n in names]]}
    )


def played(event, by, rounds=99):
    for _ in range(rounds):
        if worked(event).ended_at:
            break
        for table in published(event, by):
            scores.enter_slip(event.code, by, table.pk, slip(event, table))
    return worked(event)


def places(event):
    return {str(one): one.place for one in event.entrants.with_names()}


def old_round_robin(organiser, club=None, names="Abe, Bea, Cy, Di"):
    """As it was stored under the old count: Di stays away from Abe, and the others rest instead.

    Each of the three wins one game against the others, so Abe is champion by the forfeit alone.
    """
    event = evening(organiser, names, club, start=False, format="round_robin", table_size=2)
    abe, bea, cy, di = entrants = list(event.entrants.all())
    rounds = [[(bea, cy), (abe, di)], [(cy, abe), (bea,)], [(abe, bea), (cy,)]]
    points = {bea: 30, cy: 20, abe: 10}
    for number, tables in enumerate(rounds, start=1):
        for at, seated in enumerate(tables, start=1):
            outcome = "forfeit" if di in seated else "played" if seated[1:] else "bye"
            table = event.tables.create(round=number, number=at, outcome=outcome)
            for seat, one in enumerate(seated):
                result = {"absent": True} if one == di else {"place": seat + 1}
                won = points[one] if outcome == "played" and not seat else 0
                table.assignments.create(
                    entrant=one, round=number, number=seat, points=won, **result
                )
    event.entrants.filter(pk=di.pk).update(presence="out")
    event.stage, event.round_number, event.old_count = "finished", 3, True
    event.started_at = event.ended_at = timezone.now()
    event.save()
    store_final_places(event, programme_of(event).places())
    assert [event.entrants.get(pk=one.pk).place for one in entrants][::3] == [1, 4]
    return event


def crowded(organiser, entrants, **settings):
    """An evening that has started, and whose first round is yet to be drawn."""
    event = evening(organiser, "", start=False, **settings)
    people = [Person(name=f"Sample{number}") for number in range(entrants)]
    Entrant.objects.bulk_create(
        Entrant(event=event, person=person, checked_in=True)
        for person in Person.objects.add_to_roster(event.club, people)
    )
    organising.start(event.code, organiser)
    return event
