"""What a guardian is shown of a child: its requests, contacts, invitations, games and clubs."""

from collections import Counter
from typing import Any, NamedTuple

from accounts.circles import Circle, GuardiansCircle
from accounts.models import Answer, Contact, Player, guarded_by
from games.display.match_rows import latest_rows
from games.history import History
from games.models import Seat
from games.models.readable import readable
from games.tables import invitations
from goboom_site.family import guardians
from goboom_site.family.progress import progress_of
from tournaments.models import Role

RECENT_MATCHES = 5
MOST_GAMES = 50
MOST_LISTED = 300  # contacts with each answer


class ShownContact(NamedTuple):
    """Somebody whom a child has met or been approved for."""

    other: Player
    name: str
    made_name: str  # what the child calls them, if that is not `name`
    approved_by: Player | None  # for another child, its guardian who has said yes
    is_awaited: bool  # whether it is another child, whose guardians have not


def requests_by_child(guardian: Player) -> Counter[int]:
    """Return how many requests wait for this guardian, by each child's id."""
    pending = Contact.objects.filter(guarded_by(guardian.pk, path="child__"), answer=Answer.PENDING)
    return Counter(pending.filter(other__is_active=True).values_list("child", flat=True))


def candidates(guardian: Player, child: Player) -> list[Player]:
    """Return whom to offer for approval: the guardian's companions, and the child's club-mates."""
    listed = child.contacts.values("other")
    companions = [one.pk for one in invitations.companions(guardian)]
    people = Player.objects.filter(pk__in={*companions, *Circle.of(child).club_mate_ids})
    people = people.filter(is_active=True).exclude(pk__in=listed).order_by("pk")
    return [one for one in people if not child.is_family_of(one)]


def child_page(guardian: Player, child: Player) -> dict[str, Any]:
    """Return the context of a guardian's page about one child, but for its forms."""
    circle, history = GuardiansCircle(guardian, child), History(child, guardian)
    memberships = child.memberships.filter(role__gte=Role.MEMBER).select_related("club")
    other = Player.objects.filter(pk__in=child.guardian_ids).exclude(pk=guardian.pk).first()
    return {
        "child": child,
        "circle": circle,
        "contacts": _contacts(child, circle),
        "invitations": readable(invitations.invitations_for(child)),
        "seats": readable(Seat.objects.held_by(child).unfinished()[:MOST_GAMES]),
        "rows": latest_rows(history, RECENT_MATCHES, circle),
        "progress": progress_of([child.pk])[child.pk],
        "memberships": memberships.order_by("pk"),
        "other_guardian": other,
        "may_remove_other": guardians.may_remove_the_other(guardian, child),
        "has_last_word": guardians.has_the_last_word(guardian, child),
        "has_link": guardians.open_links().filter(child=child).exists(),
    }


def _contacts(child: Player, circle: GuardiansCircle) -> dict[str, list[ShownContact]]:
    """Return a child's contacts by their answer, the newest first."""
    theirs = Contact.objects.filter(other=child, answer=Answer.APPROVED)
    approvers = {one.child_id: one.answered_by for one in theirs.select_related("answered_by")}
    own = child.contacts.filter(other__is_active=True).select_related("other").order_by("-pk")
    shown: dict[str, list[ShownContact]] = {}
    for answer in Answer.values:
        shown[answer] = []
        for other in (contact.other for contact in own.filter(answer=answer)[:MOST_LISTED]):
            name, childs_name = circle.name_of(other), circle.of_child.name_of(other)
            made_name = childs_name if childs_name != name else ""
            is_awaited = other.is_child and other.pk not in approvers
            shown[answer].append(
                ShownContact(other, name, made_name, approvers.get(other.pk), is_awaited)
            )
    return shown
