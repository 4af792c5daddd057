"""Playing through the API, which only a bot account may."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError

from accounts import limits
from accounts.models import Player
from games import engine, live
from games.api.queries import Code, viewer_of
from games.api.replies import Problem, View
from games.display.table import as_json, table_feed
from games.display.table_json import table_for_program
from games.engine.cards import MOVES
from games.engine.rulebook import MAIN_GAME
from games.kinds import kind_of
from games.models import BotLevel, Match, Pace, Seat, Status
from games.tables import assigned, invitations, opening, play, presence, seating
from games.tables.refusals import Refusal, StaleRequest

router = Router(tags=["playing"])

LONGEST_WAIT = 50  # seconds, which is under the minute that proxies allow

Reply = dict[str, Any]


class TableState(Schema):
    """A table as one bot account sees it."""

    code: str
    status: Status
    version: int = Field(description="To send with a move")
    round: int
    seat: int | None
    left: bool = Field(description="Whether the bot has left or resigned")
    players: list[str]
    places: list[int | None] | None = Field(description="For each seat, once the match is over")
    view: dict[str, Any] | None = Field(description="The seat's view. `legal` lists its moves")


class TableCodes(Schema):
    """The tables that a bot account sits at or is invited to."""

    seated: list[str] = Field(description="The codes of unfinished tables at which the bot sits")
    invited: list[str] = Field(description="Those of tables that wait for it to take its seat")


class NewTable(Schema):
    """The rules of a table to open, and who will fill its other seats."""

    model_config = {"extra": "forbid"}  # or a mistyped key would leave a seat empty

    rules: dict[str, Any] = Field({"game": MAIN_GAME}, max_length=20)
    bots: list[BotLevel] = Field([], max_length=11, description="The site's bots, one for a seat")
    open_seats: int = Field(0, ge=0, le=11, description="For others, who join by the table's link")


class Move(Schema):
    """A move, and the version of the table that it answers."""

    move: str = Field(max_length=4, examples=["JD", "8D>S", "draw"])
    version: int = Field(ge=1, le=2**31)


def route(method: str, path: str, reply: type[Schema] = TableState) -> Callable[[View], View]:
    """Return a decorator that declares a playing route, with its reply and its errors."""
    problems = frozenset({400, 401, 403, 404, 409, 422, 429})
    return router.api_operation([method], path, response={200: reply, problems: Problem})


@contextmanager
def as_bot(request: HttpRequest) -> Iterator[Player]:
    """Yield the request's bot account, and turn what the block refuses into HTTP errors."""
    if (player := viewer_of(request)) is None:
        raise HttpError(401, "This needs a token. Send 'Authorization: Bearer TOKEN'.")
    if not player.is_bot:
        raise HttpError(403, "Only a bot account can play here. Make one at /account/tokens/.")
    try:
        yield player
    except Match.DoesNotExist:
        raise HttpError(404, "No table has that code.") from None
    except Refusal as refusal:
        raise HttpError(refusal.status, str(refusal)) from None
    except engine.BadRules as error:
        raise HttpError(422, f"rules: {error}") from None


@route("GET", "/tables", TableCodes)
def list_tables(request: HttpRequest) -> Reply:
    """List the tables that the bot sits at, and those that wait for it."""
    with as_bot(request) as bot:
        seats = Seat.objects.filter(player=bot).unfinished().select_related("match").order_by("pk")
        called = [seat for seat in seats if kind_of(seat.match).awaits(seat)]
        return {
            "seated": [seat.match.code for seat in seats if seat not in called],
            "invited": [seat.match.code for seat in called]
            + [one.match.code for one in invitations.invitations_for(bot)],
        }


@route("POST", "/tables")
def open_table(request: HttpRequest, table: NewTable) -> Reply:
    """Open a private table, which starts when it is full."""
    with as_bot(request) as bot, transaction.atomic():
        limits.BOTS_TABLES.check_held(Seat.objects.filter(player=bot).unfinished().count())
        limits.TABLES.spend(request, bot.pk)
        size = 1 + len(table.bots) + table.open_seats
        if size == 1:
            raise Refusal("A game needs two players. Give bots or open_seats.")
        pace = Pace.NORMAL if table.open_seats else Pace.FAST
        match = opening.open_table(
            bot, {"game": MAIN_GAME} | table.rules, size, starts_when_full=True, pace=pace
        )
        for level in table.bots:
            match = seating.add_bots(match.code, bot, level)
        match = match if table.open_seats else seating.start(match.code, bot)
        return table_for_program(match, bot.pk)


@route("GET", "/tables/{code}")
def get_table(request: HttpRequest, code: Code) -> Reply:
    """Return a table at which the bot has a seat, as it is now."""
    with as_bot(request) as bot:
        return table_for_program(_own_table(code, bot), bot.pk)


@route("GET", "/tables/{code}/turn")
def wait_for_turn(
    request: HttpRequest, code: Code, seconds: Annotated[int, Query(ge=1, le=LONGEST_WAIT)] = 25
) -> HttpResponseBase:
    """Wait until the bot has a move to make or no more play, and return the table.

    After `seconds` the table is returned as it is.
    """
    with as_bot(request) as bot:
        viewer = live.Viewer.of(request)._replace(player_id=bot.pk, is_program=True)
        if (match := _own_table(code, bot)).status == Status.WAITING:
            presence.still_here(code, bot)
        elif match.status == Status.PLAYING and match.held_by(bot.pk)[0].is_away:
            match = presence.come_back(code, bot)
        now = as_json(match, viewer)
        return live.wait_for(request, (table_feed, code, viewer), now, _is_called, seconds)


@route("POST", "/tables/{code}/move")
def make_move(request: HttpRequest, code: Code, move: Move) -> Reply:
    """Make the bot's move, and return the table.

    In Classic a draw goes on until a card fits, and plays it. A stale move gets 409.
    """
    with as_bot(request) as bot:
        if move.move not in MOVES:
            raise Refusal("move: Write it as the view's legal moves are: TH, 8D>S, draw or pass.")
        try:
            return table_for_program(play.make_move(code, move.move, move.version, bot), bot.pk)
        except StaleRequest:
            raise StaleRequest(
                "It is not this bot's turn at that version. Get the table again."
            ) from None


@route("POST", "/tables/{code}/sit")
def take_seat(request: HttpRequest, code: Code) -> Reply:
    """Accept an invitation, join by a table's link, or come to a tournament's table."""
    with as_bot(request) as bot:
        is_assigned = kind_of(Match.objects.get(code=code)).assigns_seats
        come = assigned.arrive if is_assigned else seating.sit
        return table_for_program(come(code, bot), bot.pk)


@route("POST", "/tables/{code}/leave")
def leave_table(request: HttpRequest, code: Code) -> Reply:
    """Leave a table. Once the cards are dealt, this resigns."""
    with as_bot(request) as bot:
        if (match := _own_table(code, bot)).status == Status.WAITING:
            return table_for_program(seating.leave(code, bot), bot.pk)
        seat = presence.seats_in_play(match, bot)[0]
        return table_for_program(presence.resign(code, bot, seat.pk), bot.pk)


def _own_table(code: str, bot: Player) -> Match:
    match = Match.objects.get(code=code, real_cards=False)
    if match.seat_of(bot.pk) is None:
        raise HttpError(403, "This bot has no seat at that table.")
    return match


def _is_called(text: str) -> bool:
    table = json.loads(text)
    is_over = table["places"] is not None or table["left"]
    return is_over or bool(table["view"] and table["view"]["legal"])
