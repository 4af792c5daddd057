"""The one way of a move, for people and bots alike, and the steps between rounds."""

from random import Random

from django.utils.translation import gettext as _

from accounts.models import Player
from games import engine, pace
from games.bots import BOTS
from games.changes import changing
from games.models import BotLevel, Match, Move, Seat, Status
from games.refusals import NotAllowed, OutOfStep, Refusal
from games.rounds import deal_round, score_round


def make_move(code: str, move: str, version: int, by: Player | BotLevel | None) -> Match:
    """Play `move`, and all it forces, if the table is still at `version`. Else raise a Refusal."""
    with changing(code) as match:
        seat = _mover(match, version, by)
        made, reshuffle = len(match.state.history), match.shuffler.refills(match.round_number)
        try:
            match.keep(engine.play_through(match.state, move, reshuffle))
        except engine.RuleError as error:
            raise Refusal(str(error)) from error

        in_play = match.rounds.get(number=match.round_number)
        bot = by if isinstance(by, BotLevel) else ""
        Move.objects.bulk_create(
            Move(round=in_play, number=number, seat=seat, text=entry[1], bot=bot)
            for number, entry in enumerate(match.state.history[made:], start=made + 1)
        )
        if len(match.state.refills) > len(in_play.refills):
            in_play.refills = [" ".join(stock) for stock in match.state.refills]
            in_play.save(update_fields=["refills"])
        if match.state.turn is None:
            score_round(match, in_play)
        match.due_at = pace.next_step_due(match)
    return match


def _mover(match: Match, version: int, by: Player | BotLevel | None) -> Seat:
    own = None if isinstance(by, BotLevel) else _own_seat(match, by)
    _check_version(match, version)
    if match.status == Status.WAITING:
        raise OutOfStep(_("The game has not started yet."))
    if match.state.turn is None:
        raise OutOfStep(_("This round is over."))
    seat = match.seated[match.state.turn]
    if own and own != seat:
        raise OutOfStep(_("Wait a moment: it is %(name)s's turn.") % {"name": seat.name})
    return seat


def _own_seat(match: Match, player: Player | None) -> Seat:
    seat = match.seat_of(player.pk if player else None)
    if seat is None:
        raise NotAllowed(_("You do not have a seat at this table, so you can only watch."))
    return seat


def _check_version(match: Match, version: int) -> None:
    if version != match.version:
        raise OutOfStep(_("The game had already moved on. This is the table as it is now."))


def ready_for_next_round(code: str, round_number: int, player: Player | None) -> Match:
    """Deal early once every person has read the score sheet."""
    with changing(code) as match:
        seat = _own_seat(match, player)
        # Not by version: two people who press together must both count.
        if not match.between_rounds or round_number != match.round_number:
            raise OutOfStep(_("The cards are already dealt."))
        seat.ready = True
        seat.save(update_fields=["ready"])
        if all(other.ready or other.bot for other in match.seated):
            deal_round(match)
    return match


def take_next_step(code: str, version: int) -> None:
    """Do what was due at `version`: a bot's move or the next deal."""
    match = Match.objects.filter(code=code, version=version, due_at__isnull=False).first()
    if match is None:
        return
    if match.state.turn is None:
        with changing(code) as match:
            _check_version(match, version)
            deal_round(match)
    else:
        # The bot thinks before the lock is taken, since on SQLite one lock stops every table.
        level = BotLevel(match.seated[match.state.turn].bot)
        move = BOTS[level](match.view_from(match.state.turn), Random())
        make_move(code, move, version, by=level)
