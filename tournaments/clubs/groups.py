"""The class and the groups on a club's roster. A group is only a label that people share."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import fold_name
from games.tables.refusals import Refusal
from tournaments.models import Club, Person, Role
from tournaments.models.rights import require


def pupils(club: Club) -> QuerySet[Person]:
    """Return the children on a club's roster, who are its class, by name and with any account."""
    return _by_name(club.people.filter(Q(is_child=True) | Q(player__parent__isnull=False)))


def people_in(club: Club, group: str) -> QuerySet[Person]:
    """Return those in a group, or for "" the whole class, as `pupils` does."""
    return _by_name(club.people.filter(group=group)) if group else pupils(club)


def _by_name(people: QuerySet[Person]) -> QuerySet[Person]:
    return people.select_related("player").order_by("name_key", "twin", "pk")


def sizes(club: Club) -> dict[str, int]:
    """Return how many are in each of a club's groups, by name."""
    counted = club.people.exclude(group="").order_by().values_list("group").annotate(Count("pk"))
    return dict(sorted(counted, key=lambda row: fold_name(row[0])))


class Spellings:
    """Spells a group as it was first spelt, so that "owls" joins "Owls"."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = {group.casefold(): group for group in known}

    def of(self, group: str) -> str:
        group = " ".join(group.split())
        return self._known.setdefault(group.casefold(), group)


@transaction.atomic
def put_in(club: Club, actor: Player | None, ids: Sequence[int], group: str) -> int:
    """Put people in a group, or with "" in none. Return how many there were."""
    require(club.lock(), actor, Role.ORGANISER)
    others = club.people.exclude(pk__in=ids).order_by().values_list("group", flat=True).distinct()
    if not (count := club.people.filter(pk__in=ids).update(group=Spellings(others).of(group))):
        raise Refusal(_("Tick somebody first."))
    return count
