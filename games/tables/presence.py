"""Who is at a table in play: missing turns, coming back, resigning and passing a device round."""

from contextlib import suppress

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.kinds import kind_of
from games.models import BotLevel, Ending, Match, Seat, Status
from games.news.play import tell_of_stand_in
from games.tables import clocks
from games.tables.locking import locked_match
from games.tables.refusals import NotAllowed, StaleRequest
from games.tables.rounds import cut_short

STAND_IN = BotLevel.TIPS


def seats_in_play(match: Match, player: Player | None) -> list[Seat]:
    """Return the seats that this player may act for. Raise NotAllowed if there are none."""
    held = [seat for seat in match.held_by(player.pk if player else None) if not seat.left_at]
    if not held:
        raise NotAllowed(_("You do not have a seat at this table, so you can only watch."))
    return held


def miss_turn(seat: Seat) -> None:
    """Count a turn lost to the clock, and let a bot stand in after too many in a row."""
    seat.missed += 1
    seat.absent_since = seat.absent_since or timezone.now()
    if seat.missed >= kind_of(seat.match).misses_before_away:
        seat.bot = STAND_IN
        tell_of_stand_in(seat)
    seat.save(update_fields=["missed", "absent_since", "bot"])


def mark_present(seat: Seat) -> None:
    """Forget a seat's missed turns, and send away any bot that stands in for it."""
    if seat.missed or seat.bot:
        seat.missed, seat.absent_since, seat.bot = 0, None, ""
        seat.save(update_fields=["missed", "absent_since", "bot"])


def still_here(code: str, player: Player) -> None:
    """Note that a player's page is still open, so that their seats are not freed.

    Nothing that anybody sees changes, so this takes no lock and counts no version.
    """
    Seat.objects.open_to(player).filter(match__code=code).update(seen_at=timezone.now())


def come_back(code: str, player: Player | None) -> Match:
    """Give a player their seats back from the bots that stood in."""
    with locked_match(code) as match:
        away = [seat for seat in seats_in_play(match, player) if seat.is_away]
        for seat in away:
            mark_present(seat)
        # Somebody else's clock must not start again.
        if away and not match.on_clock:
            clocks.schedule(match)
    return match


def resign(code: str, player: Player | None, seat_id: int) -> Match:
    """Resign one of the player's seats in a match that is being played."""
    with locked_match(code) as match:
        seat = _one_of(seats_in_play(match, player), seat_id)
        if match.status != Status.PLAYING:
            raise StaleRequest(_("This game is not being played."))
        give_up(match, seat)
    return match


def give_up(match: Match, seat: Seat) -> None:
    """Resign a seat of a locked match.

    A bot plays on in the seat, unless that would leave nobody to play against. The match then ends.
    """
    had_turn = seat.has_turn
    if not seat.is_away:  # a single missed turn was no leaving
        seat.absent_since = None
    seat.left_at, seat.bot = timezone.now(), STAND_IN
    seat.save(update_fields=["left_at", "absent_since", "bot"])
    staying = [other for other in match.seated if not other.left_at]
    if match.host_id and seat.holder_id == match.host_id:
        match.host_id = next((other.holder_id for other in staying if other.holder_id), None)
    is_wanted = kind_of(match).plays_on_without_people or any(one.holder_id for one in staying)
    if len(staying) == 1 or not is_wanted:
        cut_short(match, Ending.RESIGNED)
    elif had_turn:
        clocks.schedule(match)


def take_the_screen(code: str, player: Player | None, seat_id: int) -> Match:
    """Show this seat's hand, and no other, on a shared device."""
    with locked_match(code) as match:
        held = seats_in_play(match, player)
        chosen = _one_of(held, seat_id)
        for seat in held:
            seat.showing = seat == chosen
        Seat.objects.bulk_update(held, ["showing"])
    return match


def give_seats_back(child: Player) -> None:
    """Take a child's unfinished seats off the devices of those who are no longer its guardians."""
    lent = child.seats.unfinished().exclude(device_owner=None)
    for seat in lent.exclude(device_owner__in=child.guardian_ids).select_related("match"):
        with suppress(Match.DoesNotExist), locked_match(seat.match.code) as match:
            match.seats.filter(pk=seat.pk).update(device_owner=None, showing=False)


def _one_of(held: list[Seat], seat_id: int) -> Seat:
    for seat in held:
        if seat.pk == seat_id:
            return seat
    raise NotAllowed(_("That is not your seat."))
