"""What to call each entrant, for members and for outsiders."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Entrant


class Name(NamedTuple):
    entrant: Entrant
    name: str
    username: str | None  # of a public profile

    def __str__(self) -> str:
        return self.name


def names_of(
    entrants: Iterable[Entrant], *, insider: bool, nicknames: bool = True
) -> dict[int, Name]:
    """Outsiders learn no private player's name, and with `nicknames` off no child's either."""
    names, seen = {}, Counter[str]()
    for entrant in entrants:
        player, name = entrant.player, str(entrant)
        hidden = player and (player.is_private or (player.is_child and not nicknames))
        if player and hidden and not insider and not player.is_deleted:
            name = _("Private player")
        seen[name.casefold()] += 1
        name += f" ({seen[name.casefold()]})" if seen[name.casefold()] > 1 else ""
        username = player.username if player and player.has_public_profile else None
        names[entrant.pk] = Name(entrant, name, username)
    return names
