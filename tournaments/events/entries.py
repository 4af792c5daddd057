"""Entering an event, checking in, sitting out, withdrawing and coming back."""

from itertools import count, islice

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import BotLevel, Seat
from games.tables.refusals import NotAllowed, Refusal, StaleRequest
from games.tables.seating import BOT_NAMES
from tournaments.events.forfeits import forfeit
from tournaments.events.locking import locked_event
from tournaments.events.log import log
from tournaments.events.modes import mode_of
from tournaments.events.programme import programme_of
from tournaments.formats.programme import Programme
from tournaments.models import Action, Entrant, Event, Outcome, Presence, Role, Stage
from tournaments.models.entrant import AWAY, HOLDING_A_PLACE
from tournaments.models.rights import require, require_own
from tournaments.news.events import MOVED_UP

MOST_ROWS = 1000  # with the waiting list, and those who have withdrawn


def enter(code: str, actor: Player | None, player: Player) -> Entrant:
    """Enter a member: the actor, their child, or for an organiser anybody."""
    with locked_event(code) as event:
        require_own(event.club, actor, player, Role.ORGANISER)
        if event.club.role_of(player) < Role.MEMBER:
            raise NotAllowed(_("Only the club's members can enter."))
        entrant = event.entrants.filter(player=player).first() or Entrant(
            event=event, player=player
        )
        if entrant.pk and entrant.presence != Presence.MISSED:
            raise StaleRequest(_("%(name)s has already entered.") % {"name": player.name})
        entrant.checked_in = event.is_checking_in
        admit(event, entrant, actor)
    return entrant


def admit(event: Event, entrant: Entrant, by: Player | None) -> None:
    """Save a new entry, or before the start put it on a full event's waiting list.

    The caller holds the lock.
    """
    check_open(event, 1)
    if event.stage != Stage.OPEN:
        check_free_places(event, 1)
    entrant.presence = Presence.IN if _free_places(event) else Presence.LISTED
    entrant.back_at = timezone.now() if event.is_under_way else None
    entrant.save()
    if event.is_under_way:
        log(event, Action.LATE_ENTRY, by, entrant)
        mode_of(event).discard_draft()


def add_bots(code: str, actor: Player | None, number: int, level: BotLevel) -> None:
    """Enter so many bots, each with a name that is not taken."""
    with locked_event(code) as event:
        require(event.club, actor, Role.ORGANISER)
        mode_of(event).check_takes_bots()
        check_open(event, number)
        check_free_places(event, number)
        bots = _new_bots(event, number, level)
        for bot in bots if event.is_under_way else []:
            log(event, Action.LATE_ENTRY, actor, bot)


def add_own_bots(event: Event) -> None:
    """Enter the bots that an event starts with, in any free places. The caller holds the lock."""
    if wanted := mode_of(event).own_bots:
        _new_bots(event, min(wanted, _free_places(event)), BotLevel.TIPS)


def _new_bots(event: Event, number: int, level: BotLevel) -> list[Entrant]:
    taken = set(event.entrants.values_list("label", flat=True))
    names = (f"{name} {n}" if n > 1 else name for n in count(1) for name in BOT_NAMES)
    return Entrant.objects.bulk_create(
        Entrant(event=event, bot=level, label=name, checked_in=True)
        for name in islice((name for name in names if name not in taken), number)
    )


def check_in(code: str, actor: Player | None, entrant_id: int) -> None:
    with locked_event(code) as event:
        entrant = _entrant_for(event, actor, entrant_id, Role.SCORER)
        if not event.is_checking_in:
            raise StaleRequest(_("Check-in is open for the last hour before the start."))
        entrant.checked_in = True
        entrant.save(update_fields=["checked_in"])


def sit_out(code: str, actor: Player | None, entrant_id: int) -> None:
    """Leave an entrant out from the next round on.

    A table that is already open still counts.
    """
    with locked_event(code) as event:
        entrant = _entrant_for(event, actor, entrant_id)
        if not (event.is_under_way and not event.seeds and entrant.presence == Presence.IN):
            raise StaleRequest(_("Only somebody who is playing rounds can sit one out."))
        _set_presence(event, entrant, Presence.RESTING, Action.SAT_OUT, actor)
        mode_of(event).sat_out(entrant)


def held_at(event: Event, actor: Player | None, match_code: str) -> list[int]:
    """Return the ids of those still playing in an event whose seats at a match the actor held."""
    seats = Seat.objects.open_to(actor or 0).filter(match__code=match_code)
    playing = event.entrants.filter(presence=Presence.IN, player__in=seats.values("player"))
    return list(playing.values_list("pk", flat=True)) if event.is_under_way else []


def come_back(code: str, actor: Player | None, entrant_id: int) -> None:
    """Seat again, from the next round, somebody who sat out or withdrew."""
    with locked_event(code) as event:
        come_back_locked(event, _entrant_for(event, actor, entrant_id), actor)


def come_back_locked(event: Event, entrant: Entrant, by: Player | None) -> None:
    """Bring back an entrant that was read `with_names`. The caller holds the lock."""
    if refusal := why_not_back(event, entrant, programme_of(event, drafts=False)):
        raise refusal
    entrant.back_at = timezone.now()
    _set_presence(event, entrant, Presence.IN, Action.CAME_BACK, by)


def why_not_back(event: Event, entrant: Entrant, programme: Programme) -> Refusal | None:
    """Return what coming back would be refused with, so that pages offer it only if it works."""
    if not mode_of(event).seats_again or entrant.presence not in AWAY:
        return StaleRequest(_("There is nothing to come back to."))
    belongs = entrant.bot or entrant.person_id or getattr(entrant, "is_member", False)
    if entrant.is_erased or not belongs:
        return NotAllowed(_("Only the club's members can enter."))
    if event.seeds and entrant.pk not in programme.still_in:
        return StaleRequest(_("The knockout has gone on, so there is no place to come back to."))
    if (
        entrant.presence == Presence.OUT
        and len({*programme.present, *programme.resting}) >= event.cap
    ):
        return Refusal(_("Every place is taken."))
    return None


def withdraw(code: str, actor: Player | None, entrant_id: int) -> None:
    with locked_event(code) as event:
        entrant = _entrant_for(event, actor, entrant_id)
        if not withdraw_locked(event, entrant, actor):
            raise StaleRequest(_("There is nothing to withdraw from."))


def withdraw_locked(event: Event, entrant: Entrant, by: Player | None) -> bool:
    """Withdraw an entrant, and give up any open table. Return False if they were not in.

    The caller holds the lock.
    """
    if event.stage == Stage.OPEN:
        entrant.delete()
        fill_from_waiting_list(event)
    elif event.is_under_way and entrant.presence in HOLDING_A_PLACE:
        _set_presence(event, entrant, Presence.OUT, Action.WITHDREW, by)
        seated = entrant.assignments.filter(absent=False).values("table")
        for table in event.tables.filter(pk__in=seated, outcome=Outcome.PENDING):
            if mode_of(event).release_seat(table, entrant):
                forfeit(event, table, entrant.pk)
    else:
        return False
    return True


def fill_from_waiting_list(event: Event) -> None:
    listed = event.entrants.filter(presence=Presence.LISTED).values_list("pk", flat=True)
    moved_up = event.entrants.filter(pk__in=list(listed[: _free_places(event)]))
    moved_up.update(presence=Presence.IN)
    MOVED_UP.tell_each(moved_up)


def _entrant_for(
    event: Event, actor: Player | None, entrant_id: int, others: Role = Role.ORGANISER
) -> Entrant:
    """Return an entrant that the actor may act for: their own, or with the role `others` any."""
    entrant = event.entrants.with_names().filter(pk=entrant_id).first()
    require_own(event.club, actor, entrant.player if entrant else actor, others)
    if entrant is None:
        raise StaleRequest(_("That entrant has already withdrawn."))
    return entrant


def _set_presence(
    event: Event, entrant: Entrant, to: Presence, action: Action, by: Player | None
) -> None:
    entrant.presence = to
    entrant.save(update_fields=["presence", "back_at"])
    log(event, action, by, entrant)
    mode_of(event).discard_draft()


def _free_places(event: Event) -> int:
    return max(0, event.cap - event.entrants.filter(presence__in=HOLDING_A_PLACE).count())


def check_free_places(event: Event, wanted: int) -> None:
    """Raise a `Refusal` unless the cap leaves so many places."""
    if (free := _free_places(event)) < wanted:
        message = _("The tournament takes %(cap)d entrants, and has room for %(room)d more.")
        raise Refusal(message % {"cap": event.cap, "room": free})


def check_open(event: Event, wanted: int) -> None:
    """Raise a `Refusal` unless so many can still enter, if only on the waiting list."""
    if event.seeds and event.is_under_way:
        raise StaleRequest(_("The knockout is drawn, so nobody else can enter."))
    if not mode_of(event).takes_entries:
        raise StaleRequest(_("This tournament has no round left to enter."))
    if event.entrants.count() + wanted > MOST_ROWS:
        raise Refusal(_("A tournament can have %(n)d entries in all.") % {"n": MOST_ROWS})
