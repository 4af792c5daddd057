"""The tags that tell a club's pages of its class and its groups."""

from django import template

from tournaments.clubs import groups
from tournaments.display.people import Somebody
from tournaments.models import Club

register = template.Library()


@register.filter
def has_a_pupil(rows: list[Somebody]) -> bool:
    return any(person.is_child for row in rows for person in row.people)


@register.simple_tag
def class_and_groups(club: Club) -> list[tuple[str, int]]:
    """Return the size of each group, after that of the class, whose name is "", if there is one."""
    children = groups.pupils(club).count()
    return [("", children)] * bool(children) + [*groups.sizes(club).items()]
