"""An event's page as each viewer sees it: the same for a first load, a poll and the stream."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone

from accounts.avatars import Avatar
from accounts.models import guarded_by
from games.display.sharing import shareable_origin
from games.live import Page, Region, Viewer
from tournaments.display import words
from tournaments.display.answers import not_coming
from tournaments.display.bracket import Bracket
from tournaments.display.feed import EventFeed
from tournaments.display.names import Audience, EntrantName
from tournaments.display.overview import Overview
from tournaments.display.regions import FOLDER, countdown, event_page, of_values, rendered
from tournaments.display.shared import once_a_version, overview_of, recount_effect
from tournaments.display.standings import standings_table
from tournaments.events.modes import mode_of
from tournaments.events.modes.base import EVENT_FEED
from tournaments.models import (
    Action,
    Assignment,
    Event,
    Member,
    Outcome,
    Presence,
    Reply,
    Role,
    Stage,
)
from tournaments.models.entrant import HOLDING_A_PLACE

MOST_TABLES, MOST_STANDINGS = 32, 64  # on the live page; the rest are a link away
LARGEST_WITH_PUPILS = 5  # a panel for each of a class would bury the page. The desk has them
SHARED_PARTS = ("about", "field", "tables", "standings", "terms")
STANDINGS_FIRST = ("about", "field", "standings", "tables", "terms")  # if rounds are not in step


def event_pages(event: Event, viewers: Sequence[Viewer]) -> Mapping[Viewer, Page]:
    """Return the live part of an event's page for each viewer who may see it."""
    households, pages = _households(event, viewers), {}
    headings: dict[tuple[Role, str, str], Region] = {}
    path, clock = event.get_absolute_url(), mode_of(event).clock_template
    clocks = [countdown(event, clock)] if clock else []
    for viewer in viewers:
        household = households[viewer.player_id]
        role = next(
            (Role(m.role) for m in household if m.player_id == viewer.player_id), Role.OUTSIDER
        )
        if not event.club.is_seen_by(role):
            continue
        link = "" if viewer.is_child else shareable_origin(viewer.origin) + path
        if (role, viewer.zone, link) not in headings:
            with timezone.override(viewer.zone):
                template = mode_of(event).heading_template
                headings[role, viewer.zone, link] = rendered(
                    "heading",
                    template,
                    event=event,
                    mode=mode_of(event),
                    role=role,
                    link=link,
                    venue=event.venue_for(member=role.is_member),
                    why_cancelled=role.is_member and _why_cancelled(event),
                    recount=role.is_organiser and event.old_count and recount_effect(event),
                )
        members = [one for one in household if role.is_member and one.role >= Role.MEMBER]
        audience = Audience.of(role, is_child=viewer.is_child)
        regions = [
            headings[role, viewer.zone, link],
            *clocks,
            *_yours(event, audience, members),
            *_shared(event, audience),
        ]
        own = " ".join(
            str(one.entrant.pk) for one in _entered(overview_of(event, audience), members)
        )
        attributes = {"data-stage": event.stage, "data-own": own or None}
        pages[viewer] = event_page("event", event, regions, attributes)
    return pages


def _why_cancelled(event: Event) -> str:
    is_cancelled = event.stage == Stage.CANCELLED
    entry = event.log.filter(action=Action.CANCELLED).first() if is_cancelled else None
    return entry.reason if entry else ""


@once_a_version
def _answers(event: Event) -> dict[int, str]:
    return dict(event.answers.values_list("player", "reply"))


def _households(event: Event, viewers: Sequence[Viewer]) -> Mapping[int | None, list[Member]]:
    """Return each viewer's membership and then their children's, by the viewer's id."""
    ids = [viewer.player_id for viewer in viewers if viewer.player_id]
    households = defaultdict[int | None, list[Member]](list)
    members = event.club.members.filter(Q(player__in=ids) | guarded_by(*ids, path="player__"))
    for member in members.select_related("player").order_by("pk"):
        households[member.player_id].insert(0, member)
        for guardian_id in member.player.guardian_ids:
            households[guardian_id].append(member)
    for viewer_id, household in households.items():
        if len(household) > LARGEST_WITH_PUPILS:
            household[:] = [
                one
                for one in household
                if viewer_id in (one.player_id, *one.player.family_guardian_ids)
            ]
    return households


@once_a_version
def _shared(event: Event, audience: Audience) -> list[Region]:
    """Return the regions that are the same for a whole audience."""
    mode, overview = mode_of(event), overview_of(event, audience)
    tables = [] if event.seeds or event.ended_at else overview.current
    context = {
        "event": event,
        "mode": mode,
        "overview": overview,
        "round": len(overview.round_numbers),
        "tables": tables[:MOST_TABLES],
        "more_tables": len(tables) > MOST_TABLES,
        "standings": standings_table(overview, MOST_STANDINGS) if overview.has_results else None,
        "places": overview.places[:MOST_STANDINGS] if event.seeds else [],
        # With no round to show who is there, the entrants stay listed until the first result.
        "awaits_results": event.is_under_way
        and not (mode.is_in_step or event.seeds or overview.has_results),
        "stalled": mode.is_stalled(overview.programme),
        "answers": not_coming(event) if event.takes_answers and overview.for_members else None,
        "terms": words.terms(event),
        "table_terms": words.table_terms(event),
    }
    about, field, *rest = (
        rendered(f"event-{part}", f"{FOLDER}overview/{part}.html", **context)
        for part in (SHARED_PARTS if mode.is_in_step else STANDINGS_FIRST)
    )
    return [about, field, *([Bracket(overview).region()] if event.seeds else []), *rest]


class OpenTable(NamedTuple):
    """Where an entrant is to play now."""

    number: int
    match: str | None  # its code, if it is online
    entrants: list[int]


@once_a_version
def _open_tables(event: Event) -> Mapping[int, list[OpenTable]]:
    """Return the tables that each entrant is to play at now, by the entrant's id."""
    assignments = Assignment.objects.filter(
        table__event=event, table__published=True, table__outcome=Outcome.PENDING, absent=False
    )
    columns = ("entrant", "table", "table__number", "table__match__code")
    rows = assignments.order_by("round", "number").values_list(*columns)
    tables, of_entrant = dict[int, OpenTable](), dict[int, list[OpenTable]]()
    for entrant, table, number, match in rows if event.is_under_way else ():
        tables.setdefault(table, OpenTable(number, match, [])).entrants.append(entrant)
        of_entrant.setdefault(entrant, []).append(tables[table])
    return of_entrant


def _entered(overview: Overview, household: Sequence[Member]) -> list[EntrantName]:
    """Return those of a household who are entrants, the viewer first."""
    entrants = (overview.entrant_of.get(member.player_id) for member in household)
    return [overview.names[entrant.pk] for entrant in entrants if entrant]


def _final_places(overview: Overview, household: Sequence[Member]) -> list[Region]:
    """Return a region with the places that a household came in, if it has any."""
    placed = tuple(
        (name.entrant.pk, name.name, name.avatar, name.entrant.place)
        for name in _entered(overview, household)
        if name.entrant.place
    )
    values = {"code": overview.event.code, "placed": placed, "entrants": len(overview.places)}
    return [of_values("your-places", f"{FOLDER}your_places.html", **values)] if placed else []


def _yours(event: Event, audience: Audience, household: Sequence[Member]) -> list[Region]:
    """Return a region for each of a household who is entered or could be."""
    mode, overview = mode_of(event), overview_of(event, audience)
    if event.ended_at:
        return _final_places(overview, household)
    if not (household or mode.takes_entries):
        return []
    if not household:
        return [of_values("outsider", f"{FOLDER}outsider.html", club=event.club.get_absolute_url())]
    about = {
        "code": event.code,
        "stage": event.stage,
        "final_of_id": event.final_of_id,
        "seeds": bool(event.seeds),
        "check_in": event.check_in,
        "is_checking_in": event.is_checking_in,
        "starts_later": bool(event.starts_at and not (event.started_at or event.is_checking_in)),
        "is_under_way": event.is_under_way,
        "is_in_step": mode.is_in_step,
        "seats_again": mode.seats_again,
        "has_company": len(overview.programme.present) > 1,
        "all_meet": event.setup.all_meet,
        "has_finale": bool(event.finale),
    }
    regions = []
    for number, member in enumerate(household, start=1):
        entrant = overview.entrant_of.get(member.player_id)
        if mode.takes_entries or (entrant and entrant.presence != Presence.MISSED):
            own = _entry(overview, member, number, viewer_id=household[0].player_id)
            full = len(overview.entered) >= event.cap
            template = mode.you_template
            # In a room an entry is an answer until they come. Online it has steps of its own.
            if event.takes_answers and (not entrant or (mode.has_venue and not entrant.checked_in)):
                template = f"{FOLDER}answer.html"
                reply = Reply.COMING.value if entrant else _answers(event).get(member.player_id)
                own |= {"reply": reply, "has_venue": mode.has_venue}
            regions.append(of_values(f"you-{number}", template, event=about, full=full, **own))
    return regions


def _entry(overview: Overview, member: Member, number: int, viewer_id: int) -> dict[str, Any]:
    """Return where one of the viewer's household stands, as plain values."""
    you: dict[str, Any] = {
        "number": number,
        "first": number == 1,
        "is_called_for": viewer_id in member.player.family_guardian_ids,
        "player": {
            "pk": member.player_id,
            "name": member.player.name,
            "avatar": member.player.avatar,
        },
    }
    if (entrant := overview.entrant_of.get(member.player_id)) is None:
        return {"you": you}
    if entrant.presence == Presence.LISTED:
        you["queue"] = [name.entrant for name in overview.waiting_list].index(entrant) + 1
    if (standing := overview.own_standing(entrant)) and standing.has_results:
        you["standing"] = {"place": standing.place, "score": standing.score}
        you["is_on_streak"] = standing.is_on_streak
    if tables := _open_tables(overview.event).get(entrant.pk):
        games = tuple((table.match, _opponents(overview, table, entrant.pk)) for table in tables)
        you |= {"games": games, "table_number": tables[0].number}
        you["table"], you["against"] = games[0]
    you |= {
        "active": entrant.presence in HOLDING_A_PLACE,
        "forfeited": entrant.pk in overview.forfeited,
        "alive": entrant.pk in overview.programme.still_in,
        "may_come_back": overview.may_come_back(entrant),
    }
    shown = ("pk", "key", "presence", "checked_in")
    return {"you": you, "entrant": {name: getattr(entrant, name) for name in shown}}


def _opponents(overview: Overview, table: OpenTable, own: int) -> tuple[tuple[str, Avatar], ...]:
    others = (overview.names[pk] for pk in table.entrants if pk != own)
    return tuple((name.name, name.avatar) for name in others)


event_feed = EventFeed(EVENT_FEED, event_pages)
