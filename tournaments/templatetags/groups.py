"""The tags that tell a club's pages of its class and its groups."""

from django import template

from tournaments.clubs import groups
from tournaments.models import Club

register = template.Library()


@register.simple_tag
def size_if_a_class(club: Club, people: int) -> int:
    """Return the number of children if they are most of the viewer's fellow `people`, or 0."""
    children = groups.pupils(club).count()
    return children if 2 * children > people - 1 else 0


@register.simple_tag
def class_and_groups(club: Club) -> list[tuple[str, int]]:
    """Return the size of each group, after that of the class, whose name is "", if there is one."""
    children = groups.pupils(club).count()
    return [("", children)] * bool(children) + [*groups.sizes(club).items()]
