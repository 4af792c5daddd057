"""What to call each entrant, which depends on who is looking."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import cache
from itertools import count, filterfalse
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.avatars import NOBODY, Avatar, avatar_of_name, made_avatar
from accounts.made_names import made_name
from games.models import BOT_AVATARS
from tournaments.models import Entrant, Member, Person, Role
from tournaments.models.entrant import Who
from tournaments.models.person import first_name, numbered, without_number

OF_PLAYER = ("player", "player__display_name", "player__username")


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
    """An entrant, with the name and the avatar that one audience sees."""

    entrant: Entrant
    name: str
    username: str | None  # of a public profile
    avatar: Avatar

    def __str__(self) -> str:
        return self.name


def name_for(entrant: Entrant, audience: Audience) -> str:
    """Return as much of an entrant's name as this audience may see."""
    player, person = entrant.player, entrant.person
    if _is_hidden(entrant, audience):
        return _("Private player")
    if audience == Audience.STAFF and person:
        return str(person)
    if audience.knows(entrant) or (player and player.is_deleted):
        return entrant.public_name
    if person and audience >= Audience.ROOM:  # the club's own word for them
        return person.public_name
    return made_name(entrant.player_id or entrant.person_id or 0)


def avatar_for(entrant: Entrant, audience: Audience) -> Avatar:
    """Return the avatar that goes with `name_for`, and tells no more than that name does."""
    if entrant.is_erased or _is_hidden(entrant, audience):
        return NOBODY
    if entrant.bot:
        return BOT_AVATARS[entrant.bot]
    if entrant.player and audience.knows(entrant):
        return entrant.player.avatar
    if entrant.person and (audience >= Audience.ROOM or audience.knows(entrant)):
        return avatar_of_name(entrant.person.public_name)
    return made_avatar(entrant.player_id or entrant.person_id or 0)


def _is_hidden(entrant: Entrant, audience: Audience) -> bool:
    player = entrant.player
    if player and player.is_private and not (player.is_deleted or player.is_child):
        return audience < Audience.ROOM
    return entrant.is_child and audience < Audience.PUBLIC


class ClubNames:
    """Names a club's entrants, so that "Mia (2)" is one person in every event and table.

    Somebody who is shown as the roster has them keeps that name and number. Children, who are shown
    by a shorter name, and then accounts, take the next numbers that are free.
    """

    def __init__(self, club_id: int, audience: Audience) -> None:
        self.audience = audience
        # By name without its number: who has it, and with what number if that is settled.
        self._holders = defaultdict[str, list[tuple[Who, int | None]]](list)
        people = Person.objects.filter(club=club_id)
        rows = people.values_list("pk", "player", "name", "twin", "is_child", "nickname")
        for pk, player_id, name, twin, is_child, nickname in rows:
            if audience == Audience.STAFF or not (is_child or player_id):
                self._hold(name, (player_id, None if player_id else pk), twin)
            elif not player_id:
                self._hold(nickname or first_name(name), (None, pk))
        members = Member.objects.filter(club=club_id).order_by("pk")
        for pk, name, username in members.values_list(*OF_PLAYER):
            self._hold(name or username, (pk, None))

    def _hold(self, name: str, who: Who, number: int | None = None) -> None:
        self._holders[without_number(name).casefold()].append((who, number))

    def _numbers(self, key: str) -> dict[Who, int]:
        """Return the number of each in the club who has this name."""
        holders = self._holders.get(key, [])
        numbers = {who: number for who, number in holders if number}
        free = filterfalse(set(numbers.values()).__contains__, count(1))
        for who, _number in holders:
            numbers[who] = numbers.get(who) or next(free)
        return numbers

    def names_of(self, entrants: Iterable[Entrant]) -> dict[int, EntrantName]:
        """Return each entrant's name by id. Bots and hidden names are numbered among these."""
        audience, numbers_of, names, given = self.audience, cache(self._numbers), {}, set[str]()
        for entrant in entrants:
            name, player = name_for(entrant, audience), entrant.player
            bare, who = (
                without_number(name),
                (entrant.player_id, None if player else entrant.person_id),
            )
            numbers = numbers_of(bare.casefold())
            if who in numbers and not _is_as_on_roster(entrant, audience):
                name = numbered(bare, numbers[who])
            if name.casefold() in given or (numbers and who not in numbers):
                tries = (numbered(bare, n) for n in count(1 + max(numbers.values(), default=1)))
                name = next(one for one in tries if one.casefold() not in given)
            given.add(name.casefold())
            is_linked = player and player.has_public_profile and audience.knows(entrant)
            username = player.username if player and is_linked else None
            avatar = avatar_for(entrant, audience)
            names[entrant.pk] = EntrantName(entrant, name, username, avatar)
        return names


def _is_as_on_roster(entrant: Entrant, audience: Audience) -> bool:
    plain = not (entrant.player or entrant.is_child)
    return bool(entrant.person) and (audience == Audience.STAFF or plain)


def named_changes(
    changes: Iterable[Sequence[Any]], names: Mapping[int, EntrantName]
) -> list[tuple[Any, ...]]:
    """Return a log entry's changes, with a name in place of each entrant's id."""
    return [(names.get(entrant), *figures) for entrant, *figures in changes]
