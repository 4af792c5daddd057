"""A club's page."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, F, Prefetch, Q, Sum

from accounts.models import Player, public_profile
from tournaments.display.names import names_of
from tournaments.models import Club, Entrant, Role, Stage
from tournaments.models.entrant import HOLDING_A_PLACE

LEADERS = 50
PAST_A_PAGE = 10


def club_page(club: Club, role: Role, page_number: str | None) -> dict[str, Any]:
    insider = role >= Role.MEMBER
    coming = club.events.filter(ended_at=None).order_by(
        F("started_at").asc(nulls_last=True), F("starts_at").asc(nulls_last=True), "pk"
    )
    first = Entrant.objects.filter(place=1, club_points__gt=0).select_related("player")
    past = club.events.exclude(ended_at=None).order_by("-ended_at").defer("planned", "seeds")
    page = Paginator(past.prefetch_related(Prefetch("entrants", first)), PAST_A_PAGE).get_page(
        page_number
    )
    return {
        "coming": coming.annotate(
            entered=Count("entrants", filter=Q(entrants__presence__in=HOLDING_A_PLACE))
        ),
        "page": page,
        "past": [(one, names_of(one.entrants.all(), insider=insider).values()) for one in page],
        "leaders": leaders(club, insider=insider),
        "members": club.members.filter(role__gte=Role.MEMBER).count(),
        "requests": role >= Role.ORGANISER and club.members.filter(role=Role.APPLICANT).count(),
    }


def leaders(club: Club, *, insider: bool) -> list[Player]:
    """By points from finished events. Outsiders see only those with a public profile."""
    played = Player.objects.filter(
        Q() if insider else public_profile(),
        entries__event__club=club,
        entries__event__stage=Stage.FINISHED,
        entries__club_points__gt=0,
    )
    figures = played.annotate(
        points=Sum("entries__club_points"),
        played=Count("entries"),
        won=Count("entries", filter=Q(entries__place=1)),
    )
    return list(figures.order_by("-points", "-won", "played", "pk")[:LEADERS])
