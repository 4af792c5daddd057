"""Making a table, taking and leaving its seats, and starting play."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import engine, pace
from games.changes import changing
from games.models import BotLevel, Match, Seat, Status
from games.models.match import new_seed
from games.presets import PRESETS
from games.refusals import NotAllowed, OutOfStep, Refusal
from games.rounds import deal_round

BOT_NAMES = "Pip Dot Ziggy Bolt Fizz Gizmo Nova Tinker Widget Echo Rusty Sparky".split()  # noqa: SIM905


class SeedUsed(Exception):
    """A table has been made with this seed before."""

    def __init__(self, match: Match) -> None:
        self.match = match


@transaction.atomic
def open_table(
    host: Player, options: Mapping[str, Any], size: int, seed: str = "", luck: str = ""
) -> Match:
    """A new table with its host in the first seat. Raises BadRules."""
    game = engine.read_rules(options, size).game
    chosen = {name: value for name, value in options.items() if name != "game"}
    match, new = Match.objects.get_or_create(
        seed=seed or new_seed(),
        defaults={"game": game, "options": chosen, "size": size, "host": host},
    )
    if not new:  # its cards may have been seen
        raise SeedUsed(match)
    match.seats.create(number=0, player=host, luck=luck)
    return match


@transaction.atomic
def play_now(player: Player, seed: str = "", luck: str = "") -> Match:
    """A quick game against three bots, already dealt."""
    code = open_table(player, PRESETS["quick"].options, 4, seed, luck).code
    add_bots(code, player, BotLevel.TIPS, fill=True)
    return start(code, player)


def sit(code: str, player: Player, luck: str = "") -> Match:
    with _waiting(code) as match:
        if match.seat_of(player.pk):
            raise OutOfStep(_("You already have a seat at this table."))
        _take_seat(match, player=player, luck=luck)
        match.host_id = match.host_id or player.pk
    return match


def leave(code: str, player: Player | None) -> Match:
    with _waiting(code) as match:
        seat = match.seat_of(player.pk if player else None)
        if seat is None:
            raise NotAllowed(_("You do not have a seat at this table."))
        _free_seat(match, seat)
    return match


def add_bots(code: str, host: Player | None, level: BotLevel, *, fill: bool = False) -> Match:
    with _hosting(code, host) as match:
        _seat_bot(match, level)
        while fill and len(match.seated) < match.size:
            _seat_bot(match, level)
    return match


def clear_seat(code: str, host: Player | None, seat_id: int) -> Match:
    with _hosting(code, host) as match:
        # By id, not number: a second click must not remove whoever has just sat down there.
        seat = next((seat for seat in match.seated if seat.pk == seat_id), None)
        if seat is None:
            raise OutOfStep(_("That player has already left."))
        _free_seat(match, seat)
    return match


def start(code: str, host: Player | None) -> Match:
    """Deal to those who are seated; empty seats are taken away."""
    with _hosting(code, host) as match:
        if len(match.seated) < 2:
            raise Refusal(_("A game needs two players. Share the link, or add a bot."))
        for number, seat in enumerate(match.seated):
            if seat.number != number:
                seat.number = number
                seat.save(update_fields=["number"])
        match.size = len(match.seated)
        # Spelled out, so that no later change of a default can alter this match.
        match.options = match.rules.to_json()
        del match.options["game"]
        match.status, match.started_at = Status.PLAYING, timezone.now()
        deal_round(match)
    return match


def hand_over(code: str, guest: Player, account: Player) -> None:
    """Give a guest's seat to the account that they have signed in to."""
    with changing(code) as match:
        seat = match.seat_of(guest.pk)
        if seat is None:
            return
        if match.host_id == guest.pk:
            match.host = account
        if not match.seat_of(account.pk):
            seat.player = account
            seat.save(update_fields=["player"])
        elif match.status == Status.WAITING:
            _free_seat(match, seat)
        elif match.status == Status.PLAYING:
            # Nobody may see two hands, and the others should not wait for a guest who is gone.
            seat.bot = BotLevel.TIPS
            seat.save(update_fields=["bot"])
            match.due_at = match.due_at or pace.next_step_due(match)


@contextmanager
def _waiting(code: str) -> Iterator[Match]:
    with changing(code) as match:
        if match.status != Status.WAITING:
            raise OutOfStep(_("This game has already started."))
        yield match


@contextmanager
def _hosting(code: str, player: Player | None) -> Iterator[Match]:
    with _waiting(code) as match:
        if player is None or player.pk != match.host_id:
            raise NotAllowed(_("Only the table's host can do that."))
        yield match


def _take_seat(match: Match, **holder: Any) -> None:
    free = set(range(match.size)) - {seat.number for seat in match.seated}
    if not free:
        raise OutOfStep(_("Sorry, every seat is taken."))
    match.seated.insert(min(free), match.seats.create(number=min(free), **holder))


def _seat_bot(match: Match, level: BotLevel) -> None:
    taken = {seat.name for seat in match.seated}
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    _take_seat(match, bot=level, label=name)


def _free_seat(match: Match, seat: Seat) -> None:
    match.seated.remove(seat)
    seat.delete()
    if seat.player_id == match.host_id:
        match.host_id = next((other.player_id for other in match.seated if other.player_id), None)
