"""Bringing a list that has been read into a club's roster, and into an event."""

from collections.abc import Callable, Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import Refusal, StaleRequest
from tournaments.clubs import people
from tournaments.clubs.import_plan import ImportPlan, Kind
from tournaments.events import entries
from tournaments.events.locking import locked_event
from tournaments.events.log import log
from tournaments.events.modes import mode_of
from tournaments.models import Action, Club, Entrant, Event, Person, Role, Seeding, Stage, Upload
from tournaments.models.rights import require
from tournaments.roster import Entry, Reading

UPLOADS_KEPT = 5
BATCH = 200  # rows in one statement, whose cost grows with the square of their number


def keep_upload(club: Club, content: bytes) -> Upload:
    """Store a list for its preview, and delete all but the club's latest few."""
    old = club.uploads.order_by("-pk").values_list("pk", flat=True)[UPLOADS_KEPT:]
    club.uploads.filter(pk__in=list(old)).delete()
    return club.uploads.create(data=content)


@transaction.atomic
def import_list(
    upload: Upload,
    actor: Player | None,
    reading: Reading,
    *,
    children: bool,
    event: Event | None,
    answers: Mapping[int, str],
    shown: str,
    children_unless_said: bool = False,
) -> int:
    """Add a list to the roster, and enter it in any `event`. Return how many people were new.

    It is imported whole or not at all, and only if `shown` is the fingerprint of its plan.
    `children` marks everybody as a child, and `children_unless_said` all but the list's adults.
    """
    club = upload.club.lock()
    require(club, actor, Role.ORGANISER)
    if reading.problems:
        raise Refusal(reading.problems[0])
    plan = ImportPlan(club, reading.entrants, event, answers)
    _check(plan, shown)
    new = _save_people(
        club,
        actor,
        plan,
        lambda entry: children or (children_unless_said if entry.child is None else entry.child),
    )
    if event:
        _enter(event.code, actor, plan)
    upload.delete()
    return new


def _check(plan: ImportPlan, shown: str) -> None:
    if plan.is_stale:
        raise StaleRequest(_("The club's people have changed. Please check the names again."))
    if shown != plan.fingerprint:
        raise _outdated()
    for at, row in plan.like.items():
        if row.namesakes > 1 and at not in plan.answers:
            message = _("Several people in the club are called %(name)s. Say who row %(row)d is.")
            raise Refusal(message % {"name": row.entry.name, "row": row.entry.row})


def _outdated() -> StaleRequest:
    return StaleRequest(_("The import would now do other than was shown. Please check it again."))


def _save_people(
    club: Club, actor: Player | None, plan: ImportPlan, names_child: Callable[[Entry], bool]
) -> int:
    """Add those who are new, and return how many. Bring the others up to date."""
    emails = [
        Person(pk=one.pk, email=str(one.new)) for one in plan.changes if one.kind is Kind.EMAIL
    ]
    club.people.bulk_update(emails, ["email"], BATCH)
    moved = [
        Person(pk=one.pk, group=str(one.new)) for one in plan.changes if one.kind is Kind.GROUP
    ]
    club.people.bulk_update(moved, ["group"], BATCH)
    new, younger = [], []
    for person, entry in plan.people:
        is_child = names_child(entry)
        if not person.pk:
            person.email, person.is_child = entry.email or "", is_child
            person.group = entry.group or ""
            new.append(person)
        elif is_child and not person.is_child:
            younger.append(person.pk)
    Person.objects.add_to_roster(club, new)
    club.people.filter(pk__in=younger).update(is_child=True)
    people.update_names(younger, actor)
    return len(new)


def _enter(code: str, actor: Player | None, plan: ImportPlan) -> None:
    with locked_event(code) as event:
        if event.stage != Stage.OPEN or not mode_of(event).takes_names:
            raise StaleRequest(
                _("A list can be entered only before a tournament in a room starts.")
            )
        # The plan was made before this lock, which is taken after those on people.
        if dict(event.entrants.values_list("pk", "seed")) != {e.pk: e.seed for e in plan.entered}:
            raise _outdated()
        new, players = [], set[int | None]()
        for person, entry in plan.people:
            # One account can have claimed two spellings.
            if not plan.entrant_of(person) and not (
                person.player_id and person.player_id in players
            ):
                players.add(person.player_id)
                new.append(
                    Entrant(event=event, person=person, player_id=person.player_id, seed=entry.seed)
                )
        entries.check_open(event, len(new))
        entries.check_free_places(event, len(new))
        Entrant.objects.bulk_create(new)
        seeds = [one for one in plan.changes if one.kind in (Kind.SEED, Kind.MOVED)]
        Entrant.objects.bulk_update([Entrant(pk=s.pk, seed=s.new) for s in seeds], ["seed"], BATCH)
        if plan.has_seeds and event.seeding != Seeding.HAND:
            event.seeding = Seeding.HAND
            log(event, Action.EDITED, actor)
