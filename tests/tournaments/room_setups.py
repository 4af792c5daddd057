"""Events in a room, run from the desk."""

from games.models.match import new_code
from tests.tournaments.setups import club_of, worked
from tournaments.events import organising
from tournaments.events.room import door, drafts, scores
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
