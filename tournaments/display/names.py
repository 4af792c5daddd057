"""What to call each entrant, which depends on who is looking."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from enum import IntEnum
from typing import Any, NamedTuple

from django.db.models import Min
from django.utils.translation import gettext as _

from accounts.made_names import made_name
from tournaments.models import Entrant, Person, Role

OF_PLAYER = ("player", "player__display_name", "player__username")
OF_PERSON = ("person", "person__name", "person__twin", "person__is_child", "person__nickname")
NUMBER = re.compile(r" \([0-9]+\)$")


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


class ClubNames:
    """The names of everybody who has ever entered one of a club's events, told apart.

    Of two with one name, whoever entered first has it plain, and the other is "Mia (2)" in every
    event and table, whether or not the first is there.
    """

    def __init__(self, club_id: int, audience: Audience) -> None:
        self.audience, self._taken = audience, Numbering()
        self._numbered: dict[tuple[int | None, int | None, str], str] = {}
        entries = Entrant.objects.filter(event__club=club_id).exclude(player=None, person=None)
        rows = entries.exclude(player__is_deleted=True).values_list(*OF_PLAYER, *OF_PERSON)
        for row in rows.annotate(first=Min("pk")).order_by("first"):
            player_id, display_name, username, person_id, name, twin, is_child, nickname, _pk = row
            person = Person(name=name, twin=twin, is_child=is_child, nickname=nickname)
            if person_id and audience == Audience.STAFF:
                usual = str(person)
            else:
                usual = (display_name or username) if player_id else person.public_name
            if (key := (player_id, None if player_id else person_id, usual)) not in self._numbered:
                self._numbered[key] = self._taken.unlike_the_rest(usual)

    def names_of(self, entrants: Iterable[Entrant]) -> dict[int, EntrantName]:
        """Return each entrant's name by id. Bots and hidden names are numbered among these."""
        audience, names, taken = self.audience, {}, deepcopy(self._taken)
        for entrant in entrants:
            usual, player = name_for(entrant, audience), entrant.player
            key = (entrant.player_id, None if player else entrant.person_id, usual)
            name = self._numbered.get(key) or taken.unlike_the_rest(usual)
            is_linked = player and player.has_public_profile and audience.knows(entrant)
            username = player.username if player and is_linked else None
            names[entrant.pk] = EntrantName(entrant, name, username)
        return names


class Numbering:
    """Gives out names, with a number after any that has been given before."""

    def __init__(self) -> None:
        self.given, self.last = set[str](), Counter[str]()

    def unlike_the_rest(self, name: str) -> str:
        bare = NUMBER.sub("", name)
        while name.casefold() in self.given:
            self.last[bare] += 1
            name = f"{bare} ({self.last[bare] + 1})"
        self.given.add(name.casefold())
        return name


def named_changes(
    changes: Iterable[Sequence[Any]], names: Mapping[int, EntrantName]
) -> list[tuple[Any, ...]]:
    """Return a log entry's changes, with a name in place of each entrant's id."""
    return [(names.get(entrant), *figures) for entrant, *figures in changes]
