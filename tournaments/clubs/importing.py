"""Bringing a list that has been read into a club's roster, and into an event."""

import unicodedata
from collections import defaultdict, deque
from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import Refusal, StaleRequest
from tournaments.clubs import people
from tournaments.events import entries
from tournaments.events.locking import locked_event
from tournaments.events.modes import mode_of
from tournaments.models import Club, Entrant, Event, Person, Role, Stage, Upload
from tournaments.models.rights import require
from tournaments.roster import Entry, Reading

UPLOADS_KEPT = 5


def keep_upload(club: Club, content: bytes) -> Upload:
    """Store a list for its preview, and delete all but the club's latest few."""
    old = club.uploads.order_by("-pk").values_list("pk", flat=True)[UPLOADS_KEPT:]
    club.uploads.filter(pk__in=list(old)).delete()
    return club.uploads.create(data=content)


def _spelling(name: str) -> str:
    """Return a name but for its case and spacing. Unlike a key, this is enough to match on."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def find_on_roster(club: Club, listed: Sequence[Entry]) -> list[Person | None]:
    """Return who each row is on the roster, if anybody.

    It goes by name, and each is matched once. An e-mail address only ever tells namesakes apart,
    since a family shares one.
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


@transaction.atomic
def import_list(
    club: Club, actor: Player | None, reading: Reading, *, children: bool, event: Event | None
) -> int:
    """Add a list to the roster, and enter it in any `event`. Return how many people were new.

    It is imported whole or not at all.
    """
    require(Club.objects.select_for_update(no_key=True).get(pk=club.pk), actor, Role.ORGANISER)
    if reading.problems:
        raise Refusal(reading.problems[0])
    listed = reading.entrants
    everyone = [
        known or Person(name=entry.name, email=entry.email or "", is_child=children)
        for entry, known in zip(listed, find_on_roster(club, listed), strict=True)
    ]
    new = Person.objects.add_to_roster(club, [person for person in everyone if not person.pk])
    if children:
        younger = [person.pk for person in everyone if not person.is_child]
        club.people.filter(pk__in=younger).update(is_child=True)
        people.update_names(younger)
    if event:
        _enter(event.code, list(zip(everyone, listed, strict=True)))
    return len(new)


def _enter(code: str, listed: Sequence[tuple[Person, Entry]]) -> None:
    with locked_event(code) as event:
        if event.stage != Stage.OPEN or not mode_of(event).takes_names:
            raise StaleRequest(
                _("A list can be entered only before a tournament in a room starts.")
            )
        entered = list(event.entrants.all())
        persons, players = {one.person_id for one in entered}, {one.player_id for one in entered}
        new = []
        for person, entry in listed:
            if person.pk not in persons and not (person.player_id and person.player_id in players):
                players.add(person.player_id)  # one account can have claimed two spellings
                new.append(
                    Entrant(event=event, person=person, player_id=person.player_id, seed=entry.seed)
                )
        entries.check_open(event, len(new))
        entries.check_free_places(event, len(new))
        Entrant.objects.bulk_create(new)
