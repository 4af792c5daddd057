"""The tags that tell a club's pages of its class and its groups."""

from django import template

from tournaments.clubs import groups
from tournaments.models import Club

register = template.Library()


@register.simple_tag
def class_size(club: Club) -> int:
    return groups.pupils(club).count()


@register.simple_tag
def class_and_groups(club: Club) -> list[tuple[str, int]]:
    """Return the size of each group, after that of the class, whose name is "", if there is one."""
    children = class_size(club)
    return [("", children)] * bool(children) + [*groups.sizes(club).items()]
