"""A club's page, and the page that lists clubs."""

from datetime import timedelta
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.avatars import HUES, made_avatar
from accounts.models import Player
from tournaments.clubs.announcements import MOST_PINNED
from tournaments.clubs.league import league_of
from tournaments.display import people
from tournaments.display.answers import replies
from tournaments.display.league import named_rows
from tournaments.display.names import Audience, ClubNames
from tournaments.display.next_event import coming_events, is_called_off, next_event, with_entered
from tournaments.models import Announcement, Club, Entrant, Event, Role

CLUBS_A_PAGE = 50
PAST_A_PAGE = 10
FACES = 8
LEADERS = 5
CALLED_OFF_SHOWN = timedelta(days=8)
FRESH_FOR = timedelta(days=14)
CROWD = [made_avatar(number) for number in range(5)]  # for somebody with no club


def hue(club: Club) -> str:
    """Return the colour of a club's crest."""
    return [*HUES][club.pk % len(HUES)]


def clubs_page(viewer: Player | None, page_number: str | None) -> dict[str, Any]:
    """Return the context of the Clubs page: the viewer's clubs, and the other public ones."""
    memberships = viewer.memberships.values_list("club", "role") if viewer else []
    roles = {pk: Role(role) for pk, role in memberships}
    public = Club.objects.filter(public=True).exclude(pk__in=roles)
    if viewer and viewer.is_child:  # to whom they are strangers
        public = public.none()
    mine = _listed(Club.objects.filter(pk__in=roles))
    return {
        "crowd": CROWD,
        "mine": [(club, roles[club.pk]) for club in mine if club.is_seen_by(roles[club.pk])],
        "page": Paginator(_listed(public), CLUBS_A_PAGE).get_page(page_number),
    }


def _listed(clubs: QuerySet[Club]) -> QuerySet[Club]:
    """Return clubs by name, each with its `size`, its `requests` and a list of its `next` event."""
    counted = clubs.annotate(
        size=Count("members", filter=Q(members__role__gte=Role.MEMBER)),
        requests=Count("members", filter=Q(members__role=Role.APPLICANT)),
    )
    soonest = Prefetch("events", coming_events()[:1], to_attr="next")
    return counted.prefetch_related(soonest).order_by("name_key", "pk")


def club_page(
    club: Club, viewer: Player | None, role: Role, audience: Audience, page_number: str | None
) -> dict[str, Any]:
    """Return the context of a club's page: what is next, its people, its leaders and winners."""
    names = ClubNames(club.pk, audience)
    coming = list(with_entered(coming_events().filter(club=club)).select_related("series"))
    first = next_event(coming, viewer, role, names) if coming else None
    winners = Entrant.objects.with_names().filter(place=1, club_points__gt=0)
    past = club.events.exclude(ended_at=None).order_by("-ended_at").defer("planned", "seeds")
    past = past.filter(Q(series=None) | ~Q(started_at=None))
    past = past.prefetch_related(Prefetch("entrants", winners))
    page = Paginator(past, PAST_A_PAGE).get_page(page_number)
    return {
        "next": first,
        "later": _with_replies(
            [one for one in coming if first and one != first.event], viewer, role
        ),
        "called_off": _called_off(club),
        "venue": first and first.event.venue_for(member=role.is_member),
        "announcements": _announcements(club) if role.is_member else [],
        "page": page,
        "past": [(one, [*names.names_of(one.entrants.all()).values()]) for one in page],
        **_people(club, viewer, role),
        **_leaders(club, viewer, names),
    }


def _with_replies(
    events: list[Event], viewer: Player | None, role: Role
) -> list[tuple[Event, str | None]]:
    """Return each event with a member's reply: "" until they give one, None if not asked."""
    asked = [one for one in events if one.takes_answers and role.is_member]
    if not (asked and viewer):
        return [(one, None) for one in events]
    said = replies(asked, [viewer.pk])
    return [
        (one, said.get((one.pk, viewer.pk), "" if one in asked and not one.final_of_id else None))
        for one in events
    ]


def _called_off(club: Club) -> QuerySet[Event]:
    """Return the cancelled dates of the next days, for which somebody might else turn up."""
    soon = club.events.filter(is_called_off(), starts_at__lt=timezone.now() + CALLED_OFF_SHOWN)
    return soon.order_by("starts_at").defer("planned", "seeds")


def _announcements(club: Club) -> list[Announcement]:
    """Return the pinned announcements, and the latest of the others while it is fresh."""
    first = list(club.announcements.all()[: MOST_PINNED + 1])
    latest = [one for one in first if not one.pinned][:1]
    fresh = [one for one in latest if one.posted_at > timezone.now() - FRESH_FOR]
    return [*(one for one in first if one.pinned), *fresh]


def _people(club: Club, viewer: Player | None, role: Role) -> dict[str, Any]:
    everyone = people.everyone(club, role)
    lines = [line for line in everyone if line.order != people.APPLICANTS]
    own = club.members.filter(player=viewer)
    faces = people.shown(club, lines[:FACES], viewer, role) if viewer else []
    return {
        # As many as the viewer's list has. An outsider has no list.
        "size": len(lines) or club.members.filter(role__gte=Role.MEMBER).count(),
        "requests": len(everyone) - len(lines),
        "own_request": own.first() if role == Role.APPLICANT else None,
        "faces": [_without_surname(one) for one in faces],
        "people": len(lines),
    }


def _without_surname(one: people.Somebody) -> people.Somebody:
    """Shorten a child's name on the roster, since an organiser shows this page around."""
    return one._replace(name=one.person.public_name) if one.person and not one.member else one


def _leaders(club: Club, viewer: Player | None, names: ClubNames) -> dict[str, Any]:
    """Return the top of the newest season, or of all time, and the viewer's row if it is lower."""
    season = club.seasons.first()
    rows = league_of(club, season)
    own = [row for row in rows[LEADERS:] if viewer and row.player_id == viewer.pk]
    return {"season": season, "leaders": named_rows(rows[:LEADERS] + own, names)}
