"""Ticking people in, and walk-ins."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import NotAllowed, Refusal, StaleRequest
from tournaments.events.entries import admit
from tournaments.events.locking import locked_event
from tournaments.events.modes import mode_of
from tournaments.models import Entrant, Event, Person, Presence, Role, Stage
from tournaments.models.rights import require


class NamesakeOnRoster(Refusal):
    """Somebody of that name is on the roster and has not come yet."""

    def __init__(self, namesakes: list[Person]) -> None:
        super().__init__(_("That name is on the roster. Is it the same person?"))
        self.namesakes = namesakes


def _at_the_door(event: Event, actor: Player | None) -> None:
    require(event.club, actor, Role.SCORER)
    if not mode_of(event).takes_names:
        raise StaleRequest(_("Only a tournament in a room takes people by name."))


def walk_in(
    code: str, actor: Player | None, name: str, *, child: bool, key: str, new: bool
) -> Entrant:
    """Add somebody to the roster by name, and tick them in.

    `key` comes with the form, so that sending it twice adds one. Without `new`, a namesake who has
    not come yet raises `NamesakeOnRoster`.
    """
    with locked_event(code) as event:
        _at_the_door(event, actor)
        if again := event.entrants.with_names().filter(key=key).first():
            return again
        here = event.entrants.filter(checked_in=True).exclude(person=None).values("person")
        namesakes = event.club.people.exclude(pk__in=here).named(name)
        if namesakes and not new:
            raise NamesakeOnRoster(namesakes)
        (person,) = Person.objects.add_to_roster(event.club, [Person(name=name, is_child=child)])
        entrant = Entrant(event=event, person=person, checked_in=True)
        entrant.key = entrant.key if Entrant.objects.filter(key=key).exists() else key
        admit(event, entrant, actor)
    return entrant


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
