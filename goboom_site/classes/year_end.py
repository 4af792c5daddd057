"""The end of a school year: a link for each child's parent, and erasing the class."""

import time
from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import GuardianLink, Player
from goboom_site.family import guardians
from goboom_site.personal.erasing import erase
from tournaments.clubs import groups, people
from tournaments.models import Club, Member, Person, Role
from tournaments.models.rights import require

LINKS_LAST = timedelta(days=90)  # a summer holiday
MOST_LINKS = 200  # on one sheet
SECONDS_AT_ONCE = 1.0  # of erasing, in one request


class Fate(StrEnum):
    """What erasing the class does to a child."""

    ERASED = "erased"
    TO_PARENT = "to_parent"  # leaves the class and the teacher's care, and keeps its account
    ELSEWHERE = "elsewhere"  # is left alone, since another club has it too
    NOT_YOURS = "not_yours"  # is left alone, since it is not this teacher's pupil


def fates(club: Club, teacher: Player) -> defaultdict[Fate, list[Person]]:
    """Return the class by what would become of each, if this teacher erased it."""
    found = defaultdict[Fate, list[Person]](list)
    for person in _pupils(club):
        found[_fate_of(person, teacher)].append(person)
    return found


def _pupils(club: Club) -> QuerySet[Person]:
    elsewhere = Member.objects.filter(player=OuterRef("player")).exclude(club=club)
    return groups.pupils(club).annotate(is_elsewhere=Exists(elsewhere))


def _fate_of(person: Person, teacher: Player) -> Fate:
    if (child := person.player) is None:
        return Fate.ERASED
    if not (child.parent_is_teacher and child.parent_id == teacher.pk):
        return Fate.NOT_YOURS
    if getattr(person, "is_elsewhere", False):
        return Fate.ELSEWHERE
    return Fate.TO_PARENT if child.second_guardian_id else Fate.ERASED


def without_a_parent(club: Club, teacher: Player) -> QuerySet[Person]:
    """Return the children whom only this teacher looks after."""
    own = groups.pupils(club).filter(player__parent=teacher, player__parent_is_teacher=True)
    return own.filter(player__second_guardian=None)


@transaction.atomic
def make_links(club: Club, teacher: Player) -> None:
    """Give each child without a parent a link for one. One that still works is only renewed."""
    require(club, teacher, Role.ORGANISER)
    children = Player.objects.filter(pk__in=without_a_parent(club, teacher).values("player"))
    # Locked, as using a link does, so that none is made for a child who has just got a parent.
    alone = children.filter(second_guardian=None).order_by("pk").select_for_update(no_key=True)
    ids, now = set(alone.values_list("pk", flat=True)), timezone.now()
    links = GuardianLink.objects.filter(child__in=ids)
    links.filter(expires_at__lte=now).delete()
    links.update(expires_at=now + LINKS_LAST)
    missing = ids - set(links.values_list("child", flat=True))
    GuardianLink.objects.bulk_create(
        GuardianLink(child_id=pk, expires_at=now + LINKS_LAST) for pk in missing
    )


def open_links(club: Club, teacher: Player) -> list[tuple[Person, GuardianLink]]:
    """Return each child without a parent who has a link that works, with that link."""
    children = without_a_parent(club, teacher)
    found = guardians.open_links().filter(child__in=children.values("player"))
    links = {link.child_id: link for link in found}
    return [(one, links[one.player_id]) for one in children if one.player_id in links]


def erase_some(
    club: Club, teacher: Player, ids: Collection[int], to_parents: Collection[int]
) -> list[int]:
    """Take these people out of the class for a second or so, and return the ids of those left.

    Those in `to_parents` were shown as keeping their accounts, and so are never erased.
    """
    left, until = [*ids], time.monotonic() + SECONDS_AT_ONCE
    while left:
        pk = left.pop(0)
        _take_out(club, teacher, pk, may_erase=pk not in to_parents)
        if time.monotonic() >= until:
            break
    return left


@transaction.atomic
def _take_out(club: Club, teacher: Player, person_id: int, *, may_erase: bool) -> None:
    """Deal with one child, wholly or not at all. A parent may have come since the page."""
    require(club.lock(), teacher, Role.ORGANISER)
    locked = club.people.select_for_update().filter(pk=person_id).first()
    if locked and locked.player:
        locked.player.lock()
    if (person := _pupils(club).filter(pk=person_id).first()) is None:
        return
    fate, child = _fate_of(person, teacher), person.player
    if child and fate is Fate.TO_PARENT:
        people.anonymise(club.people.filter(player=child))
        guardians.remove_guardian(teacher, child, teacher.pk)
    elif child and fate is Fate.ERASED and may_erase:
        erase(child)
    elif fate is Fate.ERASED and may_erase:
        people.anonymise([person])
