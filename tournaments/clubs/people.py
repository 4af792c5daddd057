"""A club's roster of people who need no account: editing, merging, erasing and claiming them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import Player, guarded_by
from accounts.names import NAME_LENGTH, fold_name
from games.history.results import follow_seats
from games.models import Result, Seat
from games.tables.refusals import NotAllowed, Refusal, StaleRequest
from tournaments.events.versions import count_version
from tournaments.models import Assignment, Club, Entrant, Event, Person, Role
from tournaments.models.rights import require

card_withdrawn = Signal()  # with the `player` to delete, which takes more than this app


def _chosen(club: Club, actor: Player | None, ids: Sequence[int]) -> list[Person]:
    require(club, actor, Role.ORGANISER)
    found = list(club.people.filter(pk__in=ids).select_for_update())
    if len(found) != len(set(ids)):
        raise StaleRequest(_("Somebody you chose is no longer on the roster."))
    return found


@transaction.atomic
def edit(club: Club, actor: Player | None, person_id: int, **details: Any) -> None:
    """Change a person's details, and number them anew among any new namesakes."""
    (person,) = _chosen(club, actor, [person_id])
    if (name := details["name"]) != person.name:
        taken = {one.twin for one in club.people.named(name).exclude(pk=person.pk)}
        if fold_name(name) != person.name_key or person.twin in taken:
            details["twin"] = 1 + max(taken, default=0)
    club.people.filter(pk=person.pk).update(**details)
    update_names([person.pk], actor)


def update_names(ids: Sequence[int], organiser: Player | None) -> None:
    """Carry a change of name, nickname or age to these people's matches and card accounts."""
    for person in Person.objects.filter(pk__in=ids).exclude(card_hash="").select_related("player"):
        if person.player and person.is_on_card:
            person.player.display_name = person.public_name[:NAME_LENGTH]
            if person.is_child and not person.player.is_child:
                _make_pupil(person.player, organiser)
            person.player.save()
    _refresh_entrants(Entrant.objects.filter(person__in=ids).values_list("pk", flat=True))


def _make_pupil(player: Player, teacher: Player | None) -> None:
    """Turn a card's account into a child's, without saving it, or refuse if it cannot be one."""
    has_duties = player.children.exists() or player.memberships.filter(role__gt=Role.MEMBER)
    if has_duties or player.is_bot or player.is_staff:
        message = _("%(name)s has a role or children here, so cannot be marked as a child.")
        raise Refusal(message % {"name": player.name})
    player.parent, player.parent_is_teacher, player.email = teacher, True, ""
    player.tokens.all().delete()


@transaction.atomic
def merge(club: Club, actor: Player | None, ids: Sequence[int]) -> Person:
    """Make one person of two entries, and return it.

    The older entry stays, and gets the other's results.
    """
    if len(two := _chosen(club, actor, ids)) != 2:
        raise Refusal(_("Tick exactly two entries to merge."))
    kept, other = two
    if kept.player_id and other.player_id and kept.player_id != other.player_id:
        raise Refusal(_("Each of these has an account of its own, so they cannot be merged."))
    _check_never_met(Q(person__in=two) | Q(player=kept.player_id or other.player_id or 0))
    other.entries.update(person=kept)
    kept.email, kept.nickname = kept.email or other.email, kept.nickname or other.nickname
    kept.is_child, kept.card_hash = (
        kept.is_child or other.is_child,
        kept.card_hash or other.card_hash,
    )
    other.delete()
    link(kept, kept.player or other.player)
    update_names([kept.pk], actor)
    return kept


@transaction.atomic
def erase(club: Club, actor: Player | None, ids: Sequence[int]) -> None:
    """Erase people from the roster, with any account that came from a sign-in card.

    An account that is its player's own keeps its results.
    """
    chosen = _chosen(club, actor, ids)
    accounts = [one.player for one in chosen if one.is_on_card]
    anonymise(chosen)
    for player in accounts:
        card_withdrawn.send(Person, player=player)


def anonymise(people: Iterable[Person]) -> None:
    """Delete people, and keep their results without a name.

    The results stay so that nobody else's standing changes.
    """
    for person in people:
        count_version(person.club.events.filter(started_at=None))
        person.entries.filter(event__started_at=None).delete()
        entries = list(person.entries.values_list("pk", flat=True))
        person.entries.update(person=None, label=_("Former player"))
        person.delete()
        _refresh_entrants(entries)


@transaction.atomic
def claim(entrant: Entrant, actor: Player | None, player_id: int) -> bool:
    """Give a person's results to the actor's account, or to their child's.

    Whoever has the entrant's private link may do so. They also join the club, and this returns
    True, unless it has children: then they only ask to, as by any other link.
    """
    people = Person.objects.select_for_update().filter(pk=entrant.person_id or 0, player=None)
    if actor is None or actor.is_guest:
        raise NotAllowed(_("Sign in first."))
    if actor.is_child:
        raise NotAllowed(_("Ask your parent to open this page, and to choose you."))
    player = Player.objects.filter(Q(pk=actor.pk) | guarded_by(actor.pk), pk=player_id).first()
    if player is None:
        raise NotAllowed(_("You can claim results only for yourself or your child."))
    if (person := people.first()) is None:
        raise StaleRequest(_("These results already belong to an account."))
    if person.is_child and not player.is_child:
        raise Refusal(
            _("These are a child's results. Add the child under My children, then choose them.")
        )
    _check_never_met(Q(person=person) | Q(player=player, event__club=person.club))
    link(person, player)
    if person.club.has_children and not person.club.role_of(actor).is_member:
        person.club.members.get_or_create(player=actor, defaults={"role": Role.APPLICANT})
        return False
    enrol(person.club, actor, player)
    return True


def _check_never_met(whose: Q) -> None:
    events = Counter(Entrant.objects.filter(whose).values_list("event", flat=True))
    if both := Event.objects.filter(pk__in=[pk for pk in events if events[pk] > 1]).first():
        message = _("Both were entered in %(event)s, so they must be two different people.")
        raise Refusal(message % {"event": both.name})


def enrol(club: Club, *players: Player) -> None:
    """Make members of accounts that are on the club's roster, unless they are."""
    for player in players:
        club.members.get_or_create(player=player)
        club.members.filter(player=player, role=Role.APPLICANT).update(role=Role.MEMBER)
    count_version(club.events.all())


def link(person: Person, player: Player | None) -> None:
    """Tie a person and their entries to an account."""
    person.player = player
    person.save()
    person.entries.update(player=player)
    _refresh_entrants(person.entries.values_list("pk", flat=True))


def _refresh_entrants(entrants: Iterable[int]) -> None:
    """Bring these entrants' names and accounts up to date on their matches and on open pages."""
    entrants = list(entrants)
    for entrant in Entrant.objects.with_names().filter(pk__in=entrants):
        seats, occupant = (
            Assignment.objects.filter(entrant=entrant).values("seat"),
            entrant.occupant,
        )
        Event.objects.filter(pk=entrant.event_id).update(version=F("version") + 1)
        Seat.objects.filter(pk__in=seats).update(player=occupant.player, label=occupant.label)
    played = Assignment.objects.filter(entrant__in=entrants).values("seat")
    follow_seats(Result.objects.filter(seat__in=played))
