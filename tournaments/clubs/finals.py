"""Taking a final's entrants and seeds from a season's table."""

from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from games.tables.refusals import Refusal
from tournaments.clubs.league import LeagueRow, league_of
from tournaments.events.log import log
from tournaments.events.modes import mode_of
from tournaments.events.organising import organising
from tournaments.models import Action, Entrant, Event, Presence, Reply, Season, Seeding, Stage
from tournaments.news.events import QUALIFIED, RESERVE

RESERVES = 4


class Candidate(NamedTuple):
    """Somebody in a season's table, and what the final has for them."""

    row: LeagueRow
    entrant: Entrant  # one of theirs in the season
    seed: int | None
    why_not: StrOrPromise = ""


def candidates(event: Event, season: Season, top: int) -> list[Candidate]:
    """Return the table from its leader to the last reserve. Those who can play get the seeds."""
    rows = league_of(event.club, season)
    entrants = Entrant.objects.with_names().in_bulk([row.entries[0].entrant_id for row in rows])
    declined = set(event.answers.filter(reply=Reply.NO).values_list("player", flat=True))
    declined -= set(event.entrants.values_list("player", flat=True))
    found, seeds = [], 0
    for row in rows:
        entrant = entrants[row.entries[0].entrant_id]
        if entrant.player_id in declined:
            found.append(Candidate(row, entrant, None, Reply.NO.label))
        elif entrant.player_id and not vars(entrant)["is_member"]:
            found.append(Candidate(row, entrant, None, _("Has left the club")))
        elif not (entrant.player_id or mode_of(event).takes_names):
            found.append(Candidate(row, entrant, None, _("Has no account to play online")))
        else:
            seeds += 1
            found.append(Candidate(row, entrant, seeds))
        if seeds == top + RESERVES:
            break
    return found


@transaction.atomic
def take_entrants(code: str, actor: Player | None, season: Season, top: int) -> None:
    """Give the top of a season's table an event's places, seeded in its order.

    The next few wait for a place, and after them anybody else who had entered. The event leaves
    the season, whose table it would otherwise change.
    """
    season.club.lock()  # against a merge or an erasure of somebody in the table
    with organising(code, actor, Stage.OPEN) as event:
        seeded = [one for one in candidates(event, season, top) if one.seed]
        if len(seeded) < 2:
            raise Refusal(_("Fewer than two in that season's table can play."))
        others, entries = list(event.entrants.all()), []
        for _row, theirs, seed, _why_not in seeded:
            new = Entrant(event=event, player_id=theirs.player_id, person_id=theirs.person_id)
            entry = next((one for one in others if _is_same(one, theirs)), new)
            others = [one for one in others if one is not entry]
            entry.seed = seed
            entries.append(entry)
        for entry in others:
            entry.seed = None
        _store(event, entries[:top], [*entries[top:], *others])
        event.cap, event.seeding, event.final_of = len(entries[:top]), Seeding.HAND, season
        if event.season == season:
            event.season = None
        log(event, Action.FROM_SEASON, actor)
        for kind in (QUALIFIED, RESERVE):
            kind.tell_each(event.entrants.all())


def _is_same(one: Entrant, other: Entrant) -> bool:
    if other.player_id:
        return one.player_id == other.player_id
    return one.person_id == other.person_id


def _store(event: Event, placed: list[Entrant], waiting: list[Entrant]) -> None:
    # A waiting list goes by the order of entry, so those on it are entered anew, with their links.
    event.entrants.filter(pk__in=[one.pk for one in waiting]).delete()
    for entrant in waiting:
        entrant.pk, entrant.presence = None, Presence.LISTED
    for entrant in placed:
        entrant.presence = Presence.IN
    Entrant.objects.bulk_update([one for one in placed if one.pk], ["presence", "seed"])
    Entrant.objects.bulk_create(one for one in [*placed, *waiting] if not one.pk)
