"""The API's routes for clubs and events."""

from datetime import date, datetime, time
from enum import StrEnum
from typing import Annotated, Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError

from games.api.queries import CODE, Code, NumberedPaging, viewer_of
from games.api.replies import Listed, get_route_decorator
from tournaments import models
from tournaments.display.names import Audience, EntrantName
from tournaments.display.overview import Overview
from tournaments.formats.catalogue import FORMATS
from tournaments.models import Role

router = Router()
get = get_route_decorator(router)

Format = StrEnum("Format", {name: name for name in FORMATS})  # type: ignore[misc]


class Club(Schema):
    code: str
    name: str
    about: str
    public: bool


class EventSummary(Schema):
    code: str
    name: str
    club: Club
    stage: models.Stage
    format: Format
    table_size: int
    in_room: bool
    over_days: bool
    description: str
    venue: str | None = Field(description="Only for members, unless the organiser publishes it")
    series: int | None = Field(validation_alias="series_id")
    rules: dict[str, Any] = Field(validation_alias="options")
    starts_at: datetime | None
    started_at: datetime | None
    ended_at: datetime | None
    clock_ends_at: datetime | None = Field(
        description="When an arena's time is up, or a room's round. A pause puts it off"
    )

    @staticmethod
    def resolve_venue(event: models.Event) -> str | None:
        return event.venue_for(member=vars(event)["asker_is_member"]) or None


class Series(Schema):
    id: int
    name: str
    description: str
    venue: str | None = Field(description="Only for members, unless the organiser publishes it")
    repeat: models.Repeat
    first: date = Field(description="It gives the weekday, and which of the month's that is")
    time: time
    time_zone: str
    until: date | None
    next_date: date | None = Field(description="By the pattern. Its event may be moved or skipped")


class Announcement(Schema):
    id: int
    text: str = Field(validation_alias="words")
    pinned: bool
    posted_at: datetime
    edited_at: datetime | None


class Entrant(Schema):
    id: int
    name: str
    username: str | None = Field(description="Only for a public profile")
    bot: str | None
    presence: models.Presence
    place: int | None = Field(description="Once the event has finished")


class Standing(Schema):
    place: int
    entrant: int
    score: float
    tie_breaks: dict[str, float] = Field(description="In the order in which they apply")
    is_on_streak: bool = Field(description="In an arena: whether the next table scores double")


class Assignment(Schema):
    entrant: int = Field(validation_alias="entrant_id")
    place: int | None
    total: int | None
    forfeited: bool = Field(validation_alias="absent")


class EventTable(Schema):
    round: int = Field(description="In an arena each table is a round of its own")
    number: int
    slot: str | None = Field(description="In the bracket, as side-round-number")
    outcome: str | None = Field(
        description="played, bye, forfeit or awarded; null until it is over"
    )
    match: str | None = Field(description="Its code, unless the table is private to you")
    chairs: list[Assignment] = Field(description="In seat order, so that the first leads")


class Event(Schema):
    event: EventSummary
    entrants: list[Entrant]
    standings: list[Standing] = Field(description="Of the rounds, without any bracket after them")
    seeds: list[int] = Field(description="The bracket's entrants, once it is drawn")


def _clubs(request: HttpRequest) -> QuerySet[models.Club]:
    joined = models.Member.objects.filter(player=viewer_of(request), role__gte=Role.MEMBER)
    return models.Club.objects.filter(Q(public=True) | Q(pk__in=joined.values("club")))


def _club(request: HttpRequest, code: str) -> tuple[models.Club, Role]:
    if (club := _clubs(request).filter(code=code).first()) is None:
        raise HttpError(404, "No club that you may see has that code.")
    return club, club.role_of(viewer_of(request))


def _events(request: HttpRequest) -> QuerySet[models.Event]:
    """Return the events that the asker may see, each with `asker_is_member`."""
    own = models.Member.objects.filter(player=viewer_of(request), role__gte=Role.MEMBER)
    events = models.Event.objects.filter(club__in=_clubs(request)).select_related("club")
    return events.annotate(asker_is_member=Exists(own.filter(club=OuterRef("club"))))


def _overview(request: HttpRequest, code: str) -> Overview:
    if (event := _events(request).filter(code=code).first()) is None:
        raise HttpError(404, "No event that you may see has that code.")
    for_members = vars(event)["asker_is_member"]
    return Overview(event, Audience.MEMBERS if for_members else Audience.PROGRAMS)


@get("/clubs", "events", Listed[Club])
def list_clubs(request: HttpRequest, pages: Query[NumberedPaging]) -> dict[str, Any]:
    """List the public clubs, and with a token your own."""
    clubs, onward = pages.paginate(request, _clubs(request).order_by("pk"))
    return {"items": clubs, "next": onward}


@get("/clubs/{code}/series", "events", Listed[Series])
def list_series(request: HttpRequest, code: Code, pages: Query[NumberedPaging]) -> dict[str, Any]:
    """List a club's series, the oldest first. Each date is an event, which has its `series`."""
    club, role = _club(request, code)
    found, onward = pages.paginate(request, club.series.all())
    return {"items": [_series(one, role) for one in found], "next": onward}


@get("/clubs/{code}/announcements", "events", Listed[Announcement])
def list_announcements(
    request: HttpRequest, code: Code, pages: Query[NumberedPaging]
) -> dict[str, Any]:
    """List the announcements of a club that you belong to: the pinned, then the newest first."""
    club, role = _club(request, code)
    if not role.is_member:
        raise HttpError(404, "Only the club's members can read its announcements.")
    found, onward = pages.paginate(request, club.announcements.all())
    return {"items": found, "next": onward}


@get("/events", "events", Listed[EventSummary])
def list_events(
    request: HttpRequest,
    pages: Query[NumberedPaging],
    club: Annotated[str | None, Query(pattern=CODE)] = None,
) -> dict[str, Any]:
    """List the events of the clubs that you may see, or of one `club`, the newest first."""
    events = _events(request).filter(Q(club__code=club) if club else Q()).order_by("-pk")
    found, onward = pages.paginate(request, events)
    return {"items": found, "next": onward}


@get("/events/{code}", "events", Event)
def get_event(request: HttpRequest, code: Code) -> dict[str, Any]:
    """Return an event with its entrants, standings and seeds."""
    overview = _overview(request, code)
    order = overview.event.setup.tie_break_order
    return {
        "event": overview.event,
        "entrants": [_entrant(name) for name in overview.names.values()],
        "standings": [
            vars(standing)
            | {"is_on_streak": standing.is_on_streak}
            | {"tie_breaks": {by: standing.figures[by] for by in order if by in standing.figures}}
            for standing, _name in overview.standings
        ],
        "seeds": overview.event.seeds,
    }


@get("/events/{code}/tables", "events", Listed[EventTable])
def list_event_tables(
    request: HttpRequest, code: Code, pages: Query[NumberedPaging]
) -> dict[str, Any]:
    """List an event's published tables, round by round."""
    overview = _overview(request, code)
    tables, onward = pages.paginate(request, overview.tables())
    items = [
        {
            "round": table.round,
            "number": table.number,
            "slot": table.slot or None,
            "outcome": table.outcome or None,
            "match": table.match.code if table.match and overview.may_open(table.match) else None,
            "chairs": list(table.assignments.all()),
        }
        for table in tables
    ]
    return {"items": items, "next": onward}


def _series(series: models.Series, role: Role) -> dict[str, Any]:
    usual = models.Event(**series.settings)
    return vars(series) | {
        "name": usual.name,
        "description": usual.description,
        "venue": usual.venue_for(member=role.is_member) or None,
        "time_zone": series.club.time_zone,
        "next_date": series.next_date,
    }


def _entrant(name: EntrantName) -> dict[str, Any]:
    one = name.entrant
    return {"id": one.pk, "name": name.name, "username": name.username, "bot": one.bot or None} | {
        "presence": one.presence,
        "place": one.place,
    }
