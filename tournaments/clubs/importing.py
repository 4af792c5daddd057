"""Bringing a list that has been read into a club's roster, and into an event."""

import unicodedata
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import fold_name
from games.tables.refusals import Refusal, StaleRequest
from tournaments.clubs import people
from tournaments.events import entries
from tournaments.events.locking import locked_event
from tournaments.events.modes import mode_of
from tournaments.models import Club, Entrant, Event, Person, Role, Stage, Upload
from tournaments.models.rights import require
from tournaments.roster import Entry, Reading

UPLOADS_KEPT = 5
MOST_OFFERED = 6  # for one row, of the roster's people, of the members and of the earlier rows


class LikeRow(NamedTuple):
    """A row that is not found on the roster, with those whose names are like its own."""

    entry: Entry
    others: dict[str, Person | Player | Entry]  # people, members and earlier rows, by their answer


def keep_upload(club: Club, content: bytes) -> Upload:
    """Store a list for its preview, and delete all but the club's latest few."""
    old = club.uploads.order_by("-pk").values_list("pk", flat=True)[UPLOADS_KEPT:]
    club.uploads.filter(pk__in=list(old)).delete()
    return club.uploads.create(data=content)


def _spelling(name: str) -> str:
    """Return a name but for its case and spacing. Unlike a key, this is enough to match on."""
    return " ".join(unicodedata.normalize("NFKC", name).lower().split())


def find_on_roster(club: Club, listed: Sequence[Entry]) -> list[Person | None]:
    """Return who each row is on the roster, if anybody.

    It goes by the name's spelling, and each is matched once. An e-mail address only ever tells
    namesakes apart, since a family shares one.
    """
    # Those of each name under None, and also under their address, which may be "".
    waiting = defaultdict[tuple[str, str | None], deque[Person]](deque)
    for person in club.people.all():
        for email in (None, person.email.casefold()):
            waiting[_spelling(person.name), email].append(person)
    found, taken = dict[int, Person](), set[int]()
    for exactly in (True, False):
        for row, entry in enumerate(listed):
            email = (entry.email or "").casefold()
            # Failing the same address, a namesake will do if either of the two has none.
            namesakes = waiting[_spelling(entry.name), email if exactly else "" if email else None]
            while namesakes and row not in found:
                if (person := namesakes.popleft()).pk not in taken:
                    found[row] = person
                    taken.add(person.pk)
    return [found.get(row) for row in range(len(listed))]


def like_rows(
    club: Club, listed: Sequence[Entry], found: Sequence[Person | None]
) -> dict[int, LikeRow]:
    """Return the rows to ask about, by index. `found` is what `find_on_roster` gave."""
    on_roster = defaultdict[str, list[Person]](list)
    for person in club.people.all():
        on_roster[person.name_key].append(person)
    members = defaultdict[str, list[Player]](list)
    joined = club.members.filter(role__gte=Role.MEMBER).select_related("player").order_by("pk")
    for member in joined.exclude(player__in=club.people.exclude(player=None).values("player")):
        members[fold_name(member.player.name)].append(member.player)
    earlier, like = defaultdict[str, list[int]](list), {}
    for index, entry in enumerate(listed):
        if found[index]:
            continue
        key = fold_name(entry.name)
        others: dict[str, Person | Player | Entry] = {
            **{f"person-{person.pk}": person for person in on_roster[key][:MOST_OFFERED]},
            **{f"player-{player.pk}": player for player in members[key][:MOST_OFFERED]},
            **{f"row-{other}": listed[other] for other in earlier[key][:MOST_OFFERED]},
        }
        if others:
            like[index] = LikeRow(entry, others)
        earlier[key].append(index)
    return like


@transaction.atomic
def import_list(
    club: Club,
    actor: Player | None,
    reading: Reading,
    *,
    children: bool,
    event: Event | None,
    answers: Mapping[int, str],
) -> int:
    """Add a list to the roster, and enter it in any `event`. Return how many people were new.

    It is imported whole or not at all. `answers` says who each of the `like_rows` is, by index.
    One without an answer is somebody new.
    """
    require(Club.objects.select_for_update(no_key=True).get(pk=club.pk), actor, Role.ORGANISER)
    if reading.problems:
        raise Refusal(reading.problems[0])
    listed = reading.entrants
    everyone, new = _people_of(club, listed, answers)
    for person in new:
        person.is_child = children
    Person.objects.add_to_roster(club, new)
    if children:
        younger = [person.pk for person in everyone if not person.is_child]
        club.people.filter(pk__in=younger).update(is_child=True)
        people.update_names(younger, actor)
    if event:
        _enter(event.code, list(zip(everyone, listed, strict=True)))
    return len(new)


def _people_of(
    club: Club, listed: Sequence[Entry], answers: Mapping[int, str]
) -> tuple[list[Person], list[Person]]:
    """Return who each row is, and those of them who are new and not yet saved."""
    found = find_on_roster(club, listed)
    like = like_rows(club, listed, found)
    everyone, new, of_member = list[Person](), list[Person](), dict[Player, Person]()
    for index, (entry, person) in enumerate(zip(listed, found, strict=True)):
        if answer := answers.get(index):
            if index not in like or answer not in like[index].others:
                raise StaleRequest(_("The roster has changed. Please check the names again."))
            same = like[index].others[answer]
            if isinstance(same, Player):
                if (person := of_member.get(same)) is None:
                    new.append(person := Person(name=entry.name, player=same))
                    of_member[same] = person
            elif isinstance(same, Person):
                person = same
            else:
                person = everyone[int(answer.partition("-")[2])]
        elif person is None:
            new.append(person := Person(name=entry.name))
        if not person.pk:
            person.email = person.email or entry.email or ""
        everyone.append(person)
    return everyone, new


def _enter(code: str, listed: Sequence[tuple[Person, Entry]]) -> None:
    with locked_event(code) as event:
        if event.stage != Stage.OPEN or not mode_of(event).takes_names:
            raise StaleRequest(
                _("A list can be entered only before a tournament in a room starts.")
            )
        entered = list(event.entrants.all())
        persons, players = {one.person_id for one in entered}, {one.player_id for one in entered}
        # Of the rows that are one person, the first to give a seed.
        seeds = {person.pk: entry.seed for person, entry in reversed(listed) if entry.seed}
        new = []
        for person, _entry in listed:
            if person.pk not in persons and not (person.player_id and person.player_id in players):
                players.add(person.player_id)  # one account can have claimed two spellings
                persons.add(person.pk)
                seed = seeds.get(person.pk)
                new.append(
                    Entrant(event=event, person=person, player_id=person.player_id, seed=seed)
                )
        entries.check_open(event, len(new))
        entries.check_free_places(event, len(new))
        Entrant.objects.bulk_create(new)
