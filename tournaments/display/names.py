"""What to call each entrant, which depends on who is looking."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.made_names import made_name
from tournaments.models import Entrant, Role


class Audience(IntEnum):
    """Who is looking, from those who are told least to those who are told most."""

    PROGRAMS = 0  # outsiders, through the API: no child at all
    PUBLIC = 1  # children by a name that the site made, and no private player
    ROOM = 2  # whoever has the projector's link or an entrant's: all can find their seat
    CHILDREN = 3  # members who are children. They and those after them may open private tables
    MEMBERS = 4
    STAFF = 5  # names as the roster has them

    @classmethod
    def of(cls, role: Role, *, is_child: bool) -> "Audience":
        return cls.PUBLIC if not role.is_member else cls.CHILDREN if is_child else cls.MEMBERS

    def knows(self, entrant: Entrant) -> bool:
        """Return `Circle.knows` for everybody of this audience, who know only the club's members.

        Whoever is in the room counts as a member, and may be a child.
        """
        is_member = getattr(entrant, "is_member", False) or entrant.player is None
        if entrant.is_child:
            return is_member and self >= Audience.ROOM
        return is_member or self not in (Audience.ROOM, Audience.CHILDREN)


class EntrantName(NamedTuple):
    """An entrant, with the name that one audience sees."""

    entrant: Entrant
    name: str
    username: str | None  # of a public profile

    def __str__(self) -> str:
        return self.name


def name_for(entrant: Entrant, audience: Audience) -> str:
    """Return as much of an entrant's name as this audience may see."""
    player, person = entrant.player, entrant.person
    private = player and player.is_private and not (player.is_deleted or player.is_child)
    if (private and audience < Audience.ROOM) or (entrant.is_child and audience < Audience.PUBLIC):
        return _("Private player")
    if audience == Audience.STAFF and person:
        return str(person)
    if audience.knows(entrant) or (player and player.is_deleted):
        return entrant.public_name
    if person and audience >= Audience.ROOM:  # the club's own word for them
        return person.public_name
    return made_name(entrant.player_id or entrant.person_id or 0)


def names_of(entrants: Iterable[Entrant], audience: Audience) -> dict[int, EntrantName]:
    """Return each entrant's name by id, numbered so that no two are alike."""
    names, taken = {}, set[str]()
    for entrant in entrants:
        usual, player = name_for(entrant, audience), entrant.player
        tries = (f"{usual} ({number})" if number > 1 else usual for number in count(1))
        name = next(name for name in tries if name.casefold() not in taken)
        taken.add(name.casefold())
        is_linked = player and player.has_public_profile and audience.knows(entrant)
        username = player.username if player and is_linked else None
        names[entrant.pk] = EntrantName(entrant, name, username)
    return names


def named_changes(
    changes: Iterable[Sequence[Any]], names: Mapping[int, EntrantName]
) -> list[tuple[Any, ...]]:
    """Return a log entry's changes, with a name in place of each entrant's id."""
    return [(names.get(entrant), *figures) for entrant, *figures in changes]
