"""A club's roster of people who need no account: editing, merging and erasing them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import NAME_LENGTH, fold_name
from games.history.results import follow_seats
from games.models import Result, Seat
from games.tables.refusals import NotAllowed, Refusal, StaleRequest
from games.trophies.awarding import recount_later
from tournaments.clubs import groups
from tournaments.events.entries import withdraw_locked
from tournaments.events.locking import locked_event
from tournaments.events.merging import merge_entries
from tournaments.events.versions import count_version
from tournaments.models import Assignment, Club, Entrant, Event, Person, Role
from tournaments.models.person import numbered, with_initial
from tournaments.models.rights import require
from tournaments.news.clubs import tell_of_applicant

card_withdrawn = Signal()  # with the `player` to delete, which takes more than this app


class MergesEntries(Refusal):
    """A merge would make one entrant of two, which cannot be undone, and so must be confirmed."""

    def __init__(self, events: Sequence[tuple[str, object]]) -> None:
        super().__init__(_("Both were entered in the same tournament."))
        self.events = events  # each one's name, and the final places that would move


def _chosen(club: Club, actor: Player | None, ids: Sequence[int]) -> list[Person]:
    require(club, actor, Role.ORGANISER)
    found = list(club.lock().people.filter(pk__in=ids).select_for_update())
    if len(found) != len(set(ids)):
        raise StaleRequest(_("Somebody you chose is no longer in the club."))
    return found


@transaction.atomic
def edit(club: Club, actor: Player | None, person_id: int, **details: Any) -> None:
    """Change a person's details, and number them anew among any new namesakes."""
    (person,) = _chosen(club, actor, [person_id])
    if (name := details["name"]) != person.name:
        taken = {one.twin for one in club.people.named(name).exclude(pk=person.pk)}
        if fold_name(name) != person.name_key or person.twin in taken:
            details["twin"] = 1 + max(taken, default=0)
    if "group" in details:
        groups.put_in(club, actor, [person.pk], details.pop("group"))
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


@transaction.atomic
def tell_namesakes_apart(club: Club, actor: Player | None) -> None:
    """Nickname "Mia R" and "Mia S" the children who would else both get accounts as "Mia"."""
    require(club.lock(), actor, Role.ORGANISER)
    children = list(groups.pupils(club))
    shared = Counter(fold_name(one.public_name) for one in children)
    taken, named = set(shared), []
    for child in children:
        if child.player or child.nickname or shared[fold_name(child.public_name)] == 1:
            continue
        if short := with_initial(child.name):
            tries = (numbered(short, number) for number in count(1))
            child.nickname = next(one for one in tries if fold_name(one) not in taken)[:NAME_LENGTH]
            taken.add(fold_name(child.nickname))
            named.append(child)
    Person.objects.bulk_update(named, ["nickname"])
    update_names([one.pk for one in named], actor)


@transaction.atomic
def mark_as_child(club: Club, actor: Player | None, person_id: int) -> None:
    """Mark somebody on the roster as a child, which a scorer at the door may do."""
    role = require(club, actor, Role.SCORER)
    for person in club.lock().people.filter(pk=person_id, is_child=False):
        if person.is_on_card and not role.is_organiser:  # who would become the account's guardian
            message = _(
                "%(name)s has a sign-in card, so only an organiser can mark them as a child."
            )
            raise NotAllowed(message % {"name": person})
        club.people.filter(pk=person.pk).update(is_child=True)
        update_names([person.pk], actor)


def _make_pupil(player: Player, teacher: Player | None) -> None:
    """Turn a card's account into a child's, without saving it, or refuse if it cannot be one."""
    has_duties = player.children.exists() or player.memberships.filter(role__gt=Role.MEMBER)
    if has_duties or player.is_bot or player.is_staff:
        message = _("%(name)s has a role or children here, so cannot be marked as a child.")
        raise Refusal(message % {"name": player.name})
    player.parent, player.parent_is_teacher, player.email = teacher, True, ""
    player.tokens.all().delete()


@transaction.atomic
def merge(club: Club, actor: Player | None, ids: Sequence[int], *, sure: bool = False) -> Person:
    """Make one person of two entries, and return it.

    The older entry stays, and gets the other's results, also where both were in one event,
    but that takes `sure`.
    """
    if len(two := _chosen(club, actor, ids)) != 2:
        raise Refusal(_("Tick exactly two entries to merge."))
    kept, other = two
    if kept.player_id and other.player_id and kept.player_id != other.player_id:
        raise Refusal(_("Each of these has an account of its own, so they cannot be merged."))
    accounts = Q(player=kept.player_id or other.player_id or 0, event__club=club)
    merge_entries_of(Q(person__in=two) | accounts, kept, actor, sure=sure)
    other.entries.update(person=kept)
    kept.email, kept.nickname = kept.email or other.email, kept.nickname or other.nickname
    kept.group = kept.group or other.group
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
    theirs = [str(one) for one in chosen if one.is_anothers_pupil(actor)]
    if theirs and not club.role_of(actor).is_owner:
        message = _("Only a child's own teacher, or the club's owner, can erase it: %(names)s.")
        raise NotAllowed(message % {"names": ", ".join(theirs)})
    accounts = [one.player for one in chosen if one.is_on_card]
    anonymise(chosen)
    for player in accounts:
        card_withdrawn.send(Person, player=player)


def anonymise(people: Iterable[Person]) -> None:
    """Delete people, and keep their results without a name.

    The results stay so that nobody else's standing changes. They are withdrawn from what has not
    ended, unless they play on under an account.
    """
    for person in people:
        unfinished = person.entries.filter(event__ended_at=None).order_by("event")
        for code in unfinished.values_list("event__code", flat=True):
            with locked_event(code) as event:
                for entrant in event.entrants.filter(person=person):
                    if not (entrant.player_id and event.started_at):
                        withdraw_locked(event, entrant, None)
        count_version(person.club.events.filter(started_at=None))
        person.entries.filter(event__started_at=None).delete()
        entries = list(person.entries.values_list("pk", flat=True))
        person.entries.update(person=None, label=_("Former player"))
        person.delete()
        _refresh_entrants(entries)


def merge_entries_of(whose: Q, person: Person, actor: Player | None, *, sure: bool) -> None:
    """Leave one entry, the person's, in each event that has several of these.

    Without `sure`, raise `MergesEntries` if there is such an event. The caller's transaction then
    takes the change back.
    """
    by_event, merged = defaultdict[Event, list[Entrant]](list), []
    for entrant in Entrant.objects.filter(whose).select_related("event").order_by("event", "pk"):
        by_event[entrant.event].append(entrant)
    for event, (kept, *others) in by_event.items():
        for other in others:
            kept, moved = merge_entries(event.code, [kept.pk, other.pk], actor)
            merged.append((event.name, moved))
        if others:
            event.entrants.filter(pk=kept.pk).update(person=person)
    if merged and not sure:
        raise MergesEntries(merged)


def add_applicant(club: Club, player: Player) -> None:
    """Store a player's request to join a locked club, and tell its organisers."""
    member, is_new = club.members.get_or_create(player=player, defaults={"role": Role.APPLICANT})
    if is_new:
        tell_of_applicant(member)


def enrol(club: Club, *players: Player) -> None:
    """Make members of accounts that are on the club's roster, unless they are."""
    for player in players:
        club.members.get_or_create(player=player)
        club.members.filter(player=player, role=Role.APPLICANT).update(role=Role.MEMBER)
    club.removed.remove(*players)
    count_version(club.events.all())


def link(person: Person, player: Player | None) -> None:
    """Tie a person and their entries to an account, or with None to none."""
    recount_later(one.pk for one in (person.player, player) if one)  # for final places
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
