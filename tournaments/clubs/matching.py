"""Who the rows of a list are: somebody on the roster, somebody new, or a question."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from accounts.models import Player
from accounts.names import fold_name
from tournaments.models import Club, Person, Role
from tournaments.roster import Entry

MOST_OFFERED = 6  # for one row, of the roster's people, of the members and of the earlier rows
MOST_NAMESAKES = 20  # offered besides, since a school's roster may hold only first names

Rows = dict[int, Entry]  # by index


class LikeRow(NamedTuple):
    """A row that is not found on the roster, with those whose names are like its own."""

    entry: Entry
    others: dict[str, Person | Player | Entry]  # people, members and earlier rows, by their answer
    namesakes: int  # how many of the people have its very name, and no other row


def _spelling(name: str) -> str:
    """Return a name but for its case and spacing. Unlike a key, this is enough to match on."""
    return " ".join(unicodedata.normalize("NFKC", name).lower().split())


def _address(somebody: Entry | Person) -> str:
    return (somebody.email or "").casefold()


def _group(somebody: Entry | Person) -> str:
    return (somebody.group or "").casefold()


def find_on_roster(roster: Sequence[Person], listed: Sequence[Entry]) -> list[Person | None]:
    """Return who each row is on the roster, where that is beyond doubt.

    It goes by the name's spelling, and each is matched once. An e-mail address or a group only
    ever tells namesakes apart, since several people share one.
    """
    found = dict[int, Person]()
    for detail in (_address, _group, None):
        alike = defaultdict[tuple[str, str], tuple[Rows, list[Person]]](lambda: ({}, []))
        taken = set(found.values())
        for index, entry in enumerate(listed):
            if index not in found and (detail is None or detail(entry)):
                alike[_spelling(entry.name), detail(entry) if detail else ""][0][index] = entry
        for one in roster:
            if one not in taken:
                alike[_spelling(one.name), detail(one) if detail else ""][1].append(one)
        for rows, people in alike.values():
            found |= _pair(rows, people)
    return [found.get(index) for index in range(len(listed))]


def _pair(rows: Rows, people: list[Person]) -> dict[int, Person]:
    """Match rows to people of their name, unless it matters which is which."""
    if len(people) == 1:
        fitting = [index for index, entry in rows.items() if _may_be(entry, people[0])]
        fitting.sort(key=lambda index: _address(rows[index]) != _address(people[0]))
        return dict(zip(fitting, people, strict=False))
    details = {(_address(entry), entry.seed, entry.child, entry.group) for entry in rows.values()}
    if len(rows) < len(people) or len(details) != 1:
        return {}
    address = details.pop()[0]
    is_all_one = not address or all(_address(person) == address for person in people)
    return dict(zip(rows, people, strict=False)) if is_all_one else {}


def _may_be(entry: Entry, person: Person) -> bool:
    return not (entry.email and person.email) or _address(entry) == _address(person)


def like_rows(
    club: Club, roster: Sequence[Person], listed: Sequence[Entry], found: Sequence[Person | None]
) -> dict[int, LikeRow]:
    """Return the rows to ask about, by index. `found` is what `find_on_roster` gave."""
    alike, free = defaultdict[str, list[Person]](list), defaultdict[str, list[Person]](list)
    taken = set(found)
    for person in roster:
        alike[person.name_key].append(person)
        if person not in taken:
            free[_spelling(person.name)].append(person)
    members = defaultdict[str, list[Player]](list)
    joined = club.members.filter(role__gte=Role.MEMBER).select_related("player").order_by("pk")
    for member in joined.exclude(player__in=club.people.exclude(player=None).values("player")):
        members[fold_name(member.player.name)].append(member.player)
    earlier, like = defaultdict[str, list[int]](list), {}
    for index, entry in enumerate(listed):
        if found[index]:
            continue
        key, namesakes = fold_name(entry.name), free[_spelling(entry.name)]
        people = namesakes[:MOST_NAMESAKES] + alike[key][:MOST_OFFERED]
        others: dict[str, Person | Player | Entry] = {
            **{f"person-{person.pk}": person for person in people},
            **{f"player-{player.pk}": player for player in members[key][:MOST_OFFERED]},
            **{f"row-{other}": listed[other] for other in earlier[key][:MOST_OFFERED]},
        }
        if others:
            like[index] = LikeRow(entry, others, len(namesakes))
        earlier[key].append(index)
    return like
