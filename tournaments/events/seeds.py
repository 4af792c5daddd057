"""Swapping two seeds who have not played yet."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Match, Status
from games.tables.refusals import Refusal, StaleRequest
from tournaments.events.corrections import drop_tables
from tournaments.events.log import log
from tournaments.events.modes import mode_of
from tournaments.events.organising import organising
from tournaments.events.running import seeded
from tournaments.models import Action, Assignment, Entrant, Event, Presence, Seeding, Stage


def may_swap(event: Event) -> bool:
    """Return whether an event has seeds that its organiser can see, and that still matter."""
    if event.stage == Stage.OPEN:
        return not event.setup.has_rounds and event.seeding != Seeding.LOT
    return event.is_under_way and bool(event.seeds)


def seeds_of(event: Event) -> list[int]:
    """Return the entrants' ids in order of seed: as drawn, or before the start as they stand."""
    entered = event.entrants.filter(presence=Presence.IN)
    return list(event.seeds) or [one.pk for one in seeded(event, list(entered))]


def have_played(event: Event) -> set[int]:
    """Return the ids of those who have had a table in the bracket that is over or has begun."""
    dealt = Q(table__match__isnull=False) & ~Q(table__match__status=Status.WAITING)
    begun = ~Q(table__outcome="") | dealt | Q(table__reports__isnull=False) | Q(absent=True)
    seated = Assignment.objects.filter(table__event=event).exclude(table__slot="")
    return set(seated.filter(begun).values_list("entrant", flat=True))


def swap(code: str, actor: Player | None, entrants: Sequence[int]) -> None:
    """Exchange two entrants' seeds. Any table that waits for either is seated anew."""
    with organising(code, actor, Stage.OPEN, Stage.RUNNING, Stage.PAUSED) as event:
        if not may_swap(event):
            raise StaleRequest(_("This tournament has no seeds to swap."))
        seeds, two = seeds_of(event), set(entrants)
        if len(two) != 2:
            raise Refusal(_("Tick exactly two people, and then swap them."))
        mode_of(event).discard_draft()
        theirs = event.tables.exclude(slot="").filter(assignments__entrant__in=two)
        waiting = list(theirs.select_related("match").distinct())
        # Locked, so that none is dealt between the check and the swap.
        list(Match.objects.filter(pk__in=theirs.values("match")).order_by("pk").select_for_update())
        if not two <= set(seeds) - have_played(event):
            raise StaleRequest(_("Only two seeds who have not played yet can be swapped."))
        one, other = sorted(map(seeds.index, two))
        seeds[one], seeds[other] = seeds[other], seeds[one]
        if event.seeds:
            event.seeds = seeds
            drop_tables(event, waiting)
        else:
            event.seeding = Seeding.HAND
            by_hand = [Entrant(pk=pk, seed=seed) for seed, pk in enumerate(seeds, start=1)]
            Entrant.objects.bulk_update(by_hand, ["seed"])
        log(event, Action.RESEEDED, actor, one=one + 1, other=other + 1)
