"""A club's page."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, F, Prefetch, Q

from tournaments.display.league import league
from tournaments.display.names import Audience, ClubNames
from tournaments.models import Club, Entrant, Role
from tournaments.models.entrant import HOLDING_A_PLACE

LEADERS = 50
PAST_A_PAGE = 10


def club_page(
    club: Club, role: Role, audience: Audience, page_number: str | None
) -> dict[str, Any]:
    """Return the context of a club's page: its events, seasons and leaderboard."""
    coming = club.events.filter(ended_at=None).order_by(
        F("started_at").asc(nulls_last=True), F("starts_at").asc(nulls_last=True), "pk"
    )
    first = Entrant.objects.with_names().filter(place=1, club_points__gt=0)
    past = club.events.exclude(ended_at=None).order_by("-ended_at").defer("planned", "seeds")
    page = Paginator(past.prefetch_related(Prefetch("entrants", first)), PAST_A_PAGE).get_page(
        page_number
    )
    names = ClubNames(club.pk, audience)
    return {
        "coming": coming.annotate(
            entered=Count("entrants", filter=Q(entrants__presence__in=HOLDING_A_PLACE))
        ),
        "page": page,
        "past": [(one, names.names_of(one.entrants.all()).values()) for one in page],
        "leaders": league(Q(event__club=club), names)[:LEADERS],
        "seasons": club.seasons.all(),
        "members": club.members.filter(role__gte=Role.MEMBER).count(),
        "requests": role >= Role.ORGANISER and club.members.filter(role=Role.APPLICANT).count(),
    }
