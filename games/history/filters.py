"""What a history can be narrowed to. Pages, exports and the API share these names."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Any
from urllib.parse import urlencode

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player

EARLIEST, LATEST = date(2000, 1, 1), date(2199, 12, 31)
MOST_POINTS = 9999
# These mean something only in one player's history.
PERSONAL = ("result", "also", "opponent", "caught", "boom", "streak")


class KindFilter(models.TextChoices):
    """The kinds of match that a history can be narrowed to."""

    RATED = "rated", _("Rated")
    CASUAL = "casual", _("Casual")
    BOTS = "bots", _("Against bots")
    TOURNAMENT = "tournament", _("Tournament")
    REAL_CARDS = "cards", _("With real cards")


class Outcome(models.TextChoices):
    """How a match ended for a player, alone or against one opponent."""

    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    RESIGNED = "resigned", _("Resigned")
    ABANDONED = "abandoned", _("Abandoned")
    AHEAD = "ahead", _("Ahead of the opponent")
    LEVEL = "level", _("Level with the opponent")
    BEHIND = "behind", _("Behind the opponent")


class Streak(models.TextChoices):
    """The runs of wins that a history can be narrowed to."""

    LONGEST = "longest", _("Longest winning streak")
    CURRENT = "current", _("Current winning streak")


class AidsFilter(models.TextChoices):
    """Whether matches with open hands or the coach's help are counted."""

    WITH = "with", _("Count them")
    WITHOUT = "without", _("Leave them out")


KIND_CONDITIONS: dict[str, Q] = {
    KindFilter.RATED: Q(rated=True),
    KindFilter.CASUAL: Q(rated=False, with_bots=False, in_tournament=False, real_cards=False),
    KindFilter.BOTS: Q(with_bots=True),
    KindFilter.TOURNAMENT: Q(in_tournament=True),
    KindFilter.REAL_CARDS: Q(real_cards=True),
}
OUTCOMES: dict[str, Q] = {
    Outcome.WON: Q(place=1),
    Outcome.LOST: Q(place__gt=1),
    Outcome.RESIGNED: Q(left=True),
    Outcome.ABANDONED: Q(place=None),
}
# How the opponent's place compares.
RIVALRY: dict[str, str] = {Outcome.AHEAD: "gt", Outcome.LEVEL: "exact", Outcome.BEHIND: "lt"}


@dataclass(frozen=True)
class Filters:
    """The filters in force on a history. None leaves a filter out."""

    game: str | None = None
    size: int | None = None
    kind: str | None = None
    result: str | None = None
    also: str | None = None  # a second result, for a figure's link out of a filtered page
    opponent: Player | None = None
    since: date | None = None
    until: date | None = None
    caught: str | None = None
    boom: int | None = None
    streak: str | None = None
    aids: str | None = None

    def but(self, **changes: Any) -> "Filters":
        """Return a copy with these changes."""
        return replace(self, **changes)

    def query(self, handle_of: Callable[[Player], str], **more: Any) -> str:
        """Return the filters as an address's query string, with its question mark.

        `more` adds parameters or replaces them, and None takes one away.
        """
        values = {name: value for name, value in (vars(self) | more).items() if value}
        if opponent := values.get("opponent"):
            values["opponent"] = handle_of(opponent)
        given = urlencode(values)
        return f"?{given}" if given else ""

    def condition(self) -> Q:
        """Return the condition on a `Result`, for all the filters that its own row can answer."""
        equal = {"game": self.game, "size": self.size}
        equal |= {"caught__contains": self.caught, "best_boom__gte": self.boom}
        return (
            Q(**{name: value for name, value in equal.items() if value})
            & KIND_CONDITIONS.get(self.kind or "", Q())
            & OUTCOMES.get(self.result or "", Q())
            & OUTCOMES.get(self.also or "", Q())
            & self.period("finished_at")
            & (Q(aided=False) if self.aids == AidsFilter.WITHOUT else Q())
        )

    def period(self, field: str) -> Q:
        """Return the condition that `field` lies in the period.

        Both days count whole, in the viewer's time zone.
        """
        bounds = {"gte": self.since, "lt": self.until and self.until + timedelta(days=1)}
        return Q(**{f"{field}__{test}": _midnight(day) for test, day in bounds.items() if day})


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone())
