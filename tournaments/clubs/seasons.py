"""Making, changing and deleting a club's seasons."""

from collections.abc import Set

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import Refusal
from tournaments.models import Role, Season
from tournaments.models.rights import require

MOST_SEASONS = 200


@transaction.atomic
def save(season: Season, actor: Player | None, *, offered: Set[int], ticked: Set[int]) -> None:
    """Save a new or changed season. Of the events `offered`, only those `ticked` belong to it."""
    club = season.club
    require(club, actor, Role.ORGANISER)
    if not season.pk and club.seasons.count() >= MOST_SEASONS:
        raise Refusal(_("A club can have %(n)d seasons.") % {"n": MOST_SEASONS})
    season.save()
    club.events.filter(pk__in=offered - ticked).update(season=None)
    club.events.filter(pk__in=offered & ticked).update(season=season)


@transaction.atomic
def delete(season: Season, actor: Player | None) -> None:
    """Delete a season. Its events stay, and can join another."""
    require(season.club, actor, Role.ORGANISER)
    season.delete()
