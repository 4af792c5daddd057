"""Tables whose seats an event gives out. Each waits a while, then starts with those who came."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, Player
from accounts.notifications import News, tell
from games.history import totals
from games.kinds import KINDS, kind_of
from games.models import Ending, Kind, Match, Pace, RatingChange, Result, Seat, Status
from games.news.invitations import TABLE_READY
from games.ratings import terms
from games.tables import clocks, forced, seating, talk
from games.tables.locking import locked_match, queue_next_step
from games.tables.refusals import NotAllowed, StaleRequest
from games.tables.rounds import cut_short


class Occupant(NamedTuple):
    """A player, or a bot with its name."""

    player: Player | None
    bot: str = ""
    label: str = ""

    def as_seat(self, **fields: Any) -> Seat:
        """Return an unsaved seat that holds this occupant."""
        return Seat(player=self.player, bot=self.bot, label=self.label, **fields)

    def seat_at(self, match: Match) -> Seat | None:
        """Return this occupant's seat in a match, if it has one."""
        if self.player:
            return match.seat_of(self.player.pk)
        return next((seat for seat in match.seated if seat.label == self.label), None)


def open_tables(
    tables: Sequence[Sequence[Occupant]],
    options: Mapping[str, Any],
    grace: timedelta,
    *,
    public: bool,
    rated: bool,
    kind: Kind = Kind.TOURNAMENT,
    untold: Set[int] = frozenset(),
    **setup: Any,
) -> list[Match]:
    """Open a table for each list of occupants, and give the people `grace` to come.

    The first occupant of each leads. A child makes a table private, and a bot unrated.

    Players whose ids are `untold` get no news of it. `setup` holds further fields of each Match.
    """
    now, matches, waits = timezone.now(), [], KINDS[kind].waits_for_players
    for occupants in tables:
        people = [occupant.player for occupant in occupants if occupant.player]
        matches += [
            Match(
                kind=kind,
                game=options["game"],
                options={name: value for name, value in options.items() if name != "game"},
                size=len(occupants),
                public=public and not any(player.is_child for player in people),
                rated=rated and not any(terms.why_unrated(one.as_seat()) for one in occupants),
                pace=Pace.NORMAL if people else Pace.FAST,
                plays_forced=forced.is_on(options["game"], setup.get("turn_seconds")),
                due_at=now + grace if people and waits else now,
                on_clock=bool(people) and waits,
                **setup,
            )
        ]
    Match.objects.bulk_create(matches)
    seats = [
        occupant.as_seat(match=match, number=number, ready=bool(occupant.bot) or not waits)
        for match, occupants in zip(matches, tables, strict=True)
        for number, occupant in enumerate(occupants)
    ]
    _mute_the_blocked(Seat.objects.bulk_create(seats))
    called = (seat for seat in seats if not (seat.ready or seat.player_id in untold))
    tell(News(TABLE_READY, seat.player, seat) for seat in called if seat.player)
    for match in matches:
        if not match.on_clock:
            transaction.on_commit(partial(queue_next_step, match))
    return matches


def _mute_the_blocked(seats: Sequence[Seat]) -> None:
    """Mute, for each seat, those at its table with whom its player has a block.

    A draw cannot always keep two apart who have a block between them.
    """
    families = defaultdict[Match, set[int]](set)
    for seat in seats:
        families[seat.match] |= (
            {seat.player.pk, *seat.player.guardian_ids} if seat.player else set()
        )
    # One query finds the few tables that need a closer look.
    blocked = Block.objects.blocked_ids_of(set().union(*families.values()))
    for match, ids in families.items():
        if any(blocked[pk] & ids for pk in ids):
            talk.mute_the_blocked(match.seated)


def arrive(
    code: str, player: Player | None, contribution: str = "", child: int | None = None
) -> Match:
    """Mark a player as having come to their assigned seat, or their `child` to the child's.

    The child then plays on this device, so the table cannot be rated.
    """
    with locked_match(code) as match:
        if match.status != Status.WAITING and not match.held_by(player.pk if player else None):
            raise StaleRequest(
                _("The time to come ran out. You can come back on the tournament's page.")
            )
        if match.status != Status.WAITING:
            raise StaleRequest(_("This game has already started."))
        seat = match.seat_of(child or (player.pk if player else None))
        if not (seat and seat.player and player and kind_of(match).assigns_seats) or (
            child and player.pk not in seat.player.guardian_ids
        ):
            raise NotAllowed(_("You do not have a seat at this table."))
        if child and not seat.ready:
            seat.device_owner = player
            match.rated = match.rated and not terms.why_unrated(seat)
        # One number for each device.
        if not any(own.shuffle_contribution for own in match.held_by(player.pk)):
            seat.shuffle_contribution = contribution
        seat.ready = True
        seat.save(update_fields=["ready", "shuffle_contribution", "device_owner"])
        clocks.schedule(match)
    return match


def awaited_seats(player: Player) -> list[Seat]:
    """Return the seats that wait for this player to come, and then those for their children.

    A teacher's pupils are left out, since they play on devices of their own.
    """
    family = Player.objects.filter(pk=player.pk) | player.own_children
    kinds = [name for name, kind in KINDS.items() if kind.assigns_seats]
    waiting = Match.objects.filter(kind__in=kinds, status=Status.WAITING, finished_at=None)
    seats = Seat.objects.filter(match__in=waiting, player__in=family, ready=False)
    seats = seats.select_related("match", "player").order_by("pk")
    return sorted(seats, key=lambda seat: seat.player_id != player.pk)


def remove_occupant(code: str, occupant: Occupant) -> bool:
    """Free or resign an occupant's seat, so that nobody waits for them any longer.

    Return whether that was before the deal.
    """
    with locked_match(code) as match:
        if seat := occupant.seat_at(match):
            seating.vacate(match, seat)
    return not match.round_number


def extend_deadline(code: str, more: timedelta | None) -> timedelta | None:
    """Add to the time for coming to a table, or with None lift its deadline.

    Return the time that was left, or None if nobody is awaited.
    """
    with suppress(StaleRequest), seating.locked_waiting_match(code) as match:
        if all(seat.ready for seat in match.seated):
            raise StaleRequest
        now = timezone.now()
        left = max(match.due_at or now, now) - now
        match.due_at, match.on_clock = now + left + more if more else None, bool(more)
        return left
    return None


def stop_clock(code: str, *, stopped: bool) -> None:
    """Let every turn at a table take any time, or start its clock again with a whole turn."""
    with locked_match(code) as match:
        match.clock_stopped = stopped
        if any(seat.has_turn and not seat.bot for seat in match.seated):
            clocks.schedule(match)


def extend_turn(code: str, more: timedelta) -> bool:
    """Add to the time for the turn that is under way. Return False if no clock is running."""
    with suppress(StaleRequest), locked_match(code) as match:
        if not (match.status == Status.PLAYING and match.on_clock and match.due_at):
            raise StaleRequest
        match.due_at += more
        return True
    return False


def call_off_waiting(code: str) -> bool:
    """Call off a table that is still waiting, and return whether it was."""
    with suppress(StaleRequest), seating.locked_waiting_match(code) as match:
        seating.call_off(match)
        return True
    return False


def stop(code: str) -> bool:
    """End the table without a result of its own, and return False if it already has one."""
    with locked_match(code) as match:
        if match.status == Status.WAITING:
            seating.call_off(match)
        elif match.status == Status.PLAYING:
            cut_short(match, Ending.ABANDONED)
    return match.status == Status.VOID or match.ended == Ending.ABANDONED


@transaction.atomic
def make_private(matches: QuerySet[Match]) -> None:
    """Make matches private, along with their results and rating changes."""
    # Locked first, so that one which is just ending has stored its results.
    list(matches.select_for_update().order_by("pk").values_list("pk"))
    RatingChange.objects.filter(seat__match__in=matches).update(public=False)
    with totals.changing(results := Result.objects.filter(match__in=matches)):
        results.update(public=False)
    matches.update(public=False, version=F("version") + 1)
