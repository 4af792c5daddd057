"""What the API's addresses may ask for."""

from datetime import date
from enum import StrEnum
from typing import Annotated, Literal, TypeVar
from urllib.parse import urlencode

from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from ninja import Field, Path, Schema
from ninja.errors import HttpError

from accounts.circles import Circle
from accounts.models import Player
from games.engine.cards import JOKER, RANKS, SUITS
from games.engine.rulebook import GAMES
from games.history import Filters, History, UnknownOpponent
from games.history import filters as filtering
from games.history.paging import Page, finished_match, page_of

Game = StrEnum("Game", list(GAMES))  # type: ignore[misc]
CODE = "^[a-z0-9]{1,12}$"
USERNAME = "^[A-Za-z0-9._-]{1,30}$"

Code = Annotated[str, Path(pattern=CODE)]
Row = TypeVar("Row", bound=Model)
Day = Annotated[date, Field(ge=filtering.EARLIEST, le=filtering.LATEST)]


def viewer_of(request: HttpRequest) -> Player | None:
    """Return the player whose token the request carries, if it carries one."""
    bearer = getattr(request, "auth", None)
    return bearer if isinstance(bearer, Player) else None


def circle_of(request: HttpRequest) -> Circle:
    """Return whom the token's player knows, worked out once a request."""
    circle: Circle = vars(request).setdefault("_token_circle", Circle.of(viewer_of(request)))
    return circle


def address_with(request: HttpRequest, **changes: object) -> str:
    """Return the request's full address, with these parameters changed."""
    query = request.GET.dict() | changes
    return request.build_absolute_uri(f"{request.path}?{urlencode(query)}")


class MatchFilters(Schema):
    """The filters of any list of matches."""

    game: Game | None = None
    size: int | None = Field(None, ge=2, le=12, description="The number of players")
    kind: filtering.KindFilter | None = None
    since: Day | None = Field(None, description="Finished on or after this day")
    until: Day | None = Field(None, description="Finished on or before this day")
    aids: Literal["with", "without"] | None = Field(
        None,
        description="Whether open-hand and assisted games count. "
        "By default they do in lists, and not in statistics",
    )

    def to_filters(self, history: History) -> Filters:
        """Return these parameters as a history's `Filters`, or answer 422 if they make no sense."""
        given = {name: value for name, value in self if name in vars(Filters())}
        if given.get("result") in filtering.RIVALRY and not given["opponent"]:
            raise HttpError(422, "result: ahead, level and behind need an opponent.")
        if (self.since or date.min) > (self.until or date.max):
            raise HttpError(422, "until: This day is before since.")
        try:
            handle = given.get("opponent")
            return Filters(**given | {"opponent": handle and history.opponent(handle)})
        except UnknownOpponent as error:
            raise HttpError(422, f"opponent: {error}") from None


class PlayerFilters(MatchFilters):
    """The filters of one player's matches."""

    result: filtering.Outcome | None = None
    also: filtering.Outcome | None = Field(None, description="A second result that must hold too")
    opponent: str | None = Field(None, pattern="^~?[A-Za-z0-9._-]{1,30}$", description="A username")
    caught: str | None = Field(
        None, pattern=f"^([{RANKS}][{SUITS}]|{JOKER})$", description="Left holding this card: KS"
    )
    boom: int | None = Field(
        None, ge=1, le=filtering.MOST_POINTS, description="Went Boom for at least these points"
    )
    streak: filtering.Streak | None = None


class CursorPaging(Schema):
    """A page of matches, named by the match that it follows."""

    limit: int = Field(50, ge=1, le=100)
    before: str | None = Field(
        None, pattern=CODE, description="Older than the match with this code"
    )

    def page(self, history: History, filters: MatchFilters, *more: Q) -> Page:
        """Return this page of a history's results, under the filters and `more` conditions."""
        start = finished_match(self.before) if self.before else None
        if self.before and start is None:
            raise HttpError(422, "before: No finished match has that code.")
        results = history.results(filters.to_filters(history)).filter(*more)
        return page_of(results, self.limit, start)


class NumberedPaging(Schema):
    """A page of a list, named by its number."""

    limit: int = Field(50, ge=1, le=100)
    page: int = Field(1, ge=1, le=1_000_000)

    @property
    def first(self) -> int:
        """The index of this page's first row."""
        return (self.page - 1) * self.limit

    def paginate(self, request: HttpRequest, rows: QuerySet[Row]) -> tuple[list[Row], str | None]:
        """Return this page's rows, and the address of the next page if there is one."""
        found = list(rows[self.first : self.first + self.limit + 1])
        more = len(found) > self.limit
        return found[: self.limit], address_with(request, page=self.page + 1) if more else None
