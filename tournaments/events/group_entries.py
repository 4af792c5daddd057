"""Entering many people of a club's roster at once, in a number of queries that does not grow."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils import timezone

from accounts.models import Player
from tournaments.events.entries import check_open
from tournaments.events.locking import locked_event
from tournaments.events.modes import mode_of
from tournaments.models import Action, Entrant, Event, LogEntry, Person, Presence, Role, Stage
from tournaments.models.entrant import HOLDING_A_PLACE
from tournaments.models.rights import require


@dataclass
class GroupEntry:
    """What became of each person."""

    entered: list[Person] = field(default_factory=list)
    already: list[Person] = field(default_factory=list)
    listed: list[Person] = field(default_factory=list)  # on the waiting list
    no_place: list[Person] = field(default_factory=list)  # as there is no such list once it runs
    withdrawn: list[Person] = field(default_factory=list)
    no_account: list[Person] = field(default_factory=list)
    not_members: list[Person] = field(default_factory=list)  # or suspended


def enter_people(code: str, actor: Player | None, people: Iterable[Person]) -> GroupEntry:
    """Enter, as an organiser, each of these who can enter and has not, as far as the cap allows."""
    with locked_event(code) as event:
        require(event.club, actor, Role.ORGANISER)
        check_open(event, 0)
        entrants, outcome = list(event.entrants.all()), GroupEntry()
        places = event.cap - sum(one.presence in HOLDING_A_PLACE for one in entrants)
        admitted = []
        for person, entrant in _to_enter(event, people, entrants, outcome):
            has_place = len(outcome.entered) < places
            if not has_place and event.stage != Stage.OPEN:
                outcome.no_place.append(person)
                continue
            (outcome.entered if has_place else outcome.listed).append(person)
            entrant.presence = Presence.IN if has_place else Presence.LISTED
            entrant.back_at = timezone.now() if event.is_under_way else None
            admitted.append(entrant)
        _save(event, admitted, actor)
    return outcome


def _to_enter(
    event: Event, people: Iterable[Person], entrants: list[Entrant], outcome: GroupEntry
) -> list[tuple[Person, Entrant]]:
    """Return those who may enter, each with their entry, and note the others in `outcome`."""
    takes_names, found = mode_of(event).takes_names, []
    members = event.club.members.filter(role__gte=Role.MEMBER, player__is_active=True)
    member_ids = set(members.values_list("player", flat=True))
    of_person = {one.person_id: one for one in entrants if one.person_id}
    of_player = {one.player_id: one for one in entrants if one.player_id}
    for person in people:
        entrant = of_person.get(person.pk) or of_player.get(person.player_id or 0)
        if entrant and entrant.presence != Presence.MISSED:
            is_out = entrant.presence == Presence.OUT
            (outcome.withdrawn if is_out else outcome.already).append(person)
        elif not (person.player_id or takes_names):
            outcome.no_account.append(person)
        elif person.player_id and person.player_id not in member_ids:
            outcome.not_members.append(person)
        else:
            entrant = entrant or Entrant(
                event=event, person=person if takes_names else None, player_id=person.player_id
            )
            entrant.presence = Presence.IN
            # In a room people are ticked in as they come, but a late entry is there already.
            entrant.checked_in = event.is_under_way if takes_names else event.is_checking_in
            if person.player_id:  # one account can have claimed two spellings
                of_player[person.player_id] = entrant
            found.append((person, entrant))
    return found


def _save(event: Event, admitted: list[Entrant], by: Player | None) -> None:
    new, again = [one for one in admitted if not one.pk], [one for one in admitted if one.pk]
    check_open(event, len(new))
    Entrant.objects.bulk_create(new)
    Entrant.objects.bulk_update(again, ["presence", "checked_in", "back_at"])
    if admitted and event.is_under_way:
        LogEntry.objects.bulk_create(
            LogEntry(event=event, action=Action.LATE_ENTRY, by=by, entrant=one) for one in admitted
        )
        mode_of(event).discard_draft()
