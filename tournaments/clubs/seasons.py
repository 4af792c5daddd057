"""Making, changing and deleting a club's seasons."""

from collections.abc import Set

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from games.tables.refusals import Refusal
from tournaments.clubs.series import edit as edit_series
from tournaments.events.versions import count_version
from tournaments.models import Role, Season
from tournaments.models.rights import require

MOST_SEASONS = 200


@transaction.atomic
def save(
    season: Season,
    actor: Player | None,
    *,
    offered: Set[int],
    ticked: Set[int],
    series: Set[int] = frozenset(),
) -> None:
    """Save a new or changed season. Of the events `offered`, only those `ticked` belong to it.

    The coming dates of these `series`, and of no others, join it unless it is over.
    """
    club = season.club.lock()
    require(club, actor, Role.ORGANISER)
    if not season.pk and club.seasons.count() >= MOST_SEASONS:
        raise Refusal(_("A club can have %(n)d seasons.") % {"n": MOST_SEASONS})
    season.save()
    count_version(season.finals.all())  # whose pages name it
    club.events.filter(pk__in=offered - ticked).update(season=None)
    club.events.filter(pk__in=offered & ticked).update(season=season)
    for one in club.series.all():
        if one.pk in series and not season.is_over:
            if one.season != season:
                edit_series(one, actor, season=season)
        elif one.season == season and one.next_date:
            edit_series(one, actor, season=None)


@transaction.atomic
def delete(season: Season, actor: Player | None) -> None:
    """Delete a season. Its events stay, and can join another."""
    require(season.club, actor, Role.ORGANISER)
    season.club.lock()  # as its series change
    count_version(season.finals.all())  # whose pages lead to it
    season.delete()
