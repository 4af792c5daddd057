"""Ticking people in, and walk-ins."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player, shown_name_key
from accounts.names import fold_name
from games.tables.refusals import NotAllowed, Refusal, StaleRequest
from tournaments.events.entries import admit, come_back_locked
from tournaments.events.locking import locked_event
from tournaments.events.modes import mode_of
from tournaments.models import Club, Entrant, Event, Person, Presence, Role, Stage
from tournaments.models.entrant import AWAY
from tournaments.models.person import without_number
from tournaments.models.rights import require


class Namesake(NamedTuple):
    """Somebody on the club's lists whom a walk-in may be."""

    name: str
    field: str  # with `value`, what the button that ticks them in sends
    value: int
    is_here: bool
    has_left: bool


class NamesakeInClub(Refusal):
    """Somebody on the roster or among the members has a name like a walk-in's."""

    def __init__(self, namesakes: list[Namesake]) -> None:
        super().__init__(_("The club has a name like that. Is it the same person?"))
        self.namesakes = namesakes


def _at_the_door(event: Event, actor: Player | None) -> None:
    require(event.club, actor, Role.SCORER)
    if not mode_of(event).takes_names:
        raise StaleRequest(_("Only a tournament in a room takes people by name."))


@transaction.atomic
def walk_in(
    code: str, actor: Player | None, name: str, *, child: bool, key: str, new: bool
) -> Entrant:
    """Add somebody to the roster by name, and tick them in.

    `key` comes with the form, so that sending it twice adds one. Without `new`, a like name in
    the club raises `NamesakeInClub`.
    """
    Club.objects.get(events__code=code).lock()  # another door may be adding the same name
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

    Somebody who was added by exactly this name and is still here is left out: typing it again
    means a second of the name.
    """
    club, key = event.club, fold_name(without_number(name))
    members = club.members.filter(role__gte=Role.MEMBER).values("player")
    accounts = Player.objects.alias(key=shown_name_key()).filter(pk__in=members, key=key)
    people = list(
        club.people.filter(Q(name_key__in=[key, fold_name(name)]) | Q(player__in=accounts))
    )
    # An account that is on the roster is ticked in as that person.
    others = accounts.exclude(pk__in=[one.player_id for one in people if one.player_id])
    came = list(event.entrants.filter(checked_in=True).exclude(presence=Presence.MISSED))

    def namesake(name: str, field: str, value: int, player_id: int | None) -> Namesake:
        own = (
            one.presence
            for one in came
            if getattr(one, f"{field}_id") == value or (player_id and one.player_id == player_id)
        )
        presence = next(own, None)
        return Namesake(name, field, value, presence not in (None, *AWAY), presence in AWAY)

    on_roster = [(one, namesake(str(one), "person", one.pk, one.player_id)) for one in people]
    return [
        *(like for one, like in on_roster if one.player_id or one.name != name or not like.is_here),
        *(namesake(one.name, "player", one.pk, one.pk) for one in others.order_by("pk")),
    ]


def tick_in(
    code: str, actor: Player | None, person_id: int | None, player_id: int | None
) -> Entrant:
    """Tick in somebody on the roster or a member with an account, entering them if need be.

    Somebody who had withdrawn or was sitting out comes back.
    """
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
        entrant = (
            event.entrants.with_names().filter(same | Q(player=new.player_id or 0)).first() or new
        )
        entrant.checked_in = True
        if entrant.pk and entrant.presence != Presence.MISSED:
            entrant.save(update_fields=["checked_in"])
            if entrant.presence in AWAY:
                come_back_locked(event, entrant, actor)
        else:
            admit(event, entrant, actor)
    return entrant


def tick_everyone(code: str, actor: Player | None) -> None:
    with locked_event(code) as event:
        _at_the_door(event, actor)
        if event.stage != Stage.OPEN:
            raise StaleRequest(_("The tournament has started, so tick late-comers in one by one."))
        event.entrants.update(checked_in=True)
