"""Ticking people in, and walk-ins."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player, shown_name_key
from accounts.names import fold_name
from games.tables.refusals import NotAllowed, Refusal, StaleRequest
from tournaments.events.entries import admit
from tournaments.events.locking import locked_event
from tournaments.events.modes import mode_of
from tournaments.models import Entrant, Event, Person, Presence, Role, Stage
from tournaments.models.rights import require


class Namesake(NamedTuple):
    """Somebody on the club's lists whom a walk-in may be."""

    name: str
    field: str  # with `value`, what the button that ticks them in sends
    value: int
    is_here: bool


class NamesakeInClub(Refusal):
    """Somebody on the roster or among the members has a name like a walk-in's."""

    def __init__(self, namesakes: list[Namesake]) -> None:
        super().__init__(_("The club has a name like that. Is it the same person?"))
        self.namesakes = namesakes


def _at_the_door(event: Event, actor: Player | None) -> None:
    require(event.club, actor, Role.SCORER)
    if not mode_of(event).takes_names:
        raise StaleRequest(_("Only a tournament in a room takes people by name."))


def walk_in(
    code: str, actor: Player | None, name: str, *, child: bool, key: str, new: bool
) -> Entrant:
    """Add somebody to the roster by name, and tick them in.

    `key` comes with the form, so that sending it twice adds one. Without `new`, a like name in
    the club raises `NamesakeInClub`.
    """
    with locked_event(code) as event:
        _at_the_door(event, actor)
        if again := event.entrants.with_names().filter(key=key).first():
            return again
        if not new and (namesakes := _namesakes(event, name)):
            raise NamesakeInClub(namesakes)
        (person,) = Person.objects.add_to_roster(event.club, [Person(name=name, is_child=child)])
        entrant = Entrant(event=event, person=person, checked_in=True)
        entrant.key = entrant.key if Entrant.objects.filter(key=key).exists() else key
        admit(event, entrant, actor)
    return entrant


def _namesakes(event: Event, name: str) -> list[Namesake]:
    """Return the people and members with a name like this one.

    Whoever is here under exactly this name is left out: typing it again means a second of the name.
    """
    club, key = event.club, fold_name(name)
    members = club.members.filter(role__gte=Role.MEMBER).values("player")
    accounts = Player.objects.alias(key=shown_name_key()).filter(pk__in=members, key=key)
    people = list(club.people.filter(Q(name_key=key) | Q(player__in=accounts)))
    here = event.entrants.filter(checked_in=True).exclude(presence=Presence.MISSED)
    ids = list(here.values_list("person", "player"))
    people_here, players_here = {one for one, _other in ids}, {one for _other, one in ids if one}
    found = []
    for person in people:
        is_here = person.pk in people_here or person.player_id in players_here
        if not (is_here and person.name == name):
            found.append(Namesake(str(person), "person", person.pk, is_here))
    # An account that is on the roster is ticked in as that person.
    linked = [person.player_id for person in people if person.player_id]
    for player in accounts.exclude(pk__in=linked).order_by("pk"):
        is_here = player.pk in players_here
        if not (is_here and player.name == name):
            found.append(Namesake(player.name, "player", player.pk, is_here))
    return found


def tick_in(
    code: str, actor: Player | None, person_id: int | None, player_id: int | None
) -> Entrant:
    """Tick in somebody on the roster or a member with an account, entering them if need be."""
    with locked_event(code) as event:
        _at_the_door(event, actor)
        person = event.club.people.filter(pk=person_id or 0).first()
        member = event.club.members.filter(player=player_id or 0, role__gte=Role.MEMBER).first()
        if not (person or member):
            raise NotAllowed(_("Only the club's members can enter."))
        new = Entrant(
            event=event, person=person, player_id=person.player_id if person else player_id
        )
        same = Q(person=person) if person else Q(pk=0)
        entrant = event.entrants.filter(same | Q(player=new.player_id or 0)).first() or new
        entrant.checked_in = True
        if entrant.pk and entrant.presence != Presence.MISSED:
            entrant.save(update_fields=["checked_in"])
        else:
            admit(event, entrant, actor)
    return entrant


def tick_everyone(code: str, actor: Player | None) -> None:
    with locked_event(code) as event:
        _at_the_door(event, actor)
        if event.stage != Stage.OPEN:
            raise StaleRequest(_("The tournament has started, so tick late-comers in one by one."))
        event.entrants.update(checked_in=True)
