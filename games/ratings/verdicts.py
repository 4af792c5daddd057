"""Deciding for whom a rated match counts, so that ratings cannot be farmed.

Each limit goes by what came earlier, whether or not that has been rated yet. So the verdicts need
no lock, and do not depend on the order in which matches end or are settled.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import combinations

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.kinds import KINDS, kind_of
from games.models import Ending, Match, Move, Result, Seat, Verdict

# What players are told about these is in `games/display/rating.py`.
DAY = timedelta(hours=24)
MATCHES_A_DAY = 5
FREE_EARLY_LEAVES = 2

_NEVER_MOVED = ~Exists(Move.objects.filter(seat=OuterRef("pk"), bot=""))
_LEFT_EARLY = Q(_NEVER_MOVED, left_at__isnull=False)


def decide(match: Match) -> None:
    """Set and save the verdict of each seat of a finished match."""
    over_limit, left_early = over_the_limit(match), set(match.seats.filter(_LEFT_EARLY))
    has_contest = len(set(match.seated) - over_limit - left_early) > 1
    for seat in match.seated:
        if seat in over_limit:
            seat.verdict = Verdict.DAILY_LIMIT
        elif seat in left_early:
            is_free = _early_leaves_before(seat) < FREE_EARLY_LEAVES
            seat.verdict = Verdict.EARLY_LEAVE if is_free else Verdict.PENALTY
        elif has_contest:
            seat.verdict = Verdict.COUNTED
        else:
            seat.verdict = Verdict.DAILY_LIMIT if over_limit else Verdict.EARLY_LEAVE
    Seat.objects.bulk_update(match.seated, ["verdict"])


def over_the_limit(match: Match) -> set[Seat]:
    """Return the seats that had used up the day's matches with somebody here when play began.

    It goes by pairs, so that a third player makes no difference. A waiting table is taken to
    begin now.
    """
    if not match.is_strictly_rated or kind_of(match).belongs_to_event or len(match.seated) < 2:
        return set()
    seats = {seat.player_id: seat for seat in match.seated}
    of_events = [name for name, kind in KINDS.items() if kind.belongs_to_event]
    earlier = _day_before(match.started_at or timezone.now(), F("match__started_at"), match.seated)
    # One that has no verdict yet may still count, so it keeps its place among the day's.
    counting = earlier.filter(~_LEFT_EARLY, verdict__in=["", Verdict.COUNTED])
    counting = counting.exclude(match__kind__in=of_events).order_by("player_id")
    tables = defaultdict(list)
    for table, player in counting.values_list("match", "player"):
        tables[table].append(player)
    met = Counter(pair for players in tables.values() for pair in combinations(players, 2))
    return {seats[one] for pair, times in met.items() if times >= MATCHES_A_DAY for one in pair}


def _early_leaves_before(seat: Seat) -> int:
    """Return how often the player left before a first move, in the day before leaving this seat."""
    assert seat.left_at
    # Also where they are still only away, since those matches may end later than this one.
    gone = _day_before(seat.left_at, Coalesce("left_at", "absent_since"), [seat]).exclude(bot="")
    early = gone.filter(_NEVER_MOVED, match__old_terms=False)
    return early.exclude(verdict=Verdict.DAILY_LIMIT).count()


def _day_before(moment: datetime, time: F | Coalesce, seats: Sequence[Seat]) -> QuerySet[Seat]:
    """Return these players' seats at other rated tables whose `time` is in the day before a moment.

    The seats are of one match, and the matches' ids break a tie.
    """
    players, since = [seat.player_id for seat in seats], moment - DAY
    # Found through two indexes, so that a long history is not read.
    finished = Result.objects.filter(player__in=players, finished_at__gt=since).values("seat")
    in_play = Seat.objects.filter(player__in=players, match__finished_at=None)
    lately = Seat.objects.filter(pk__in=finished.union(in_play.order_by().values("pk")))
    rated = lately.filter(match__rated=True).exclude(match__ended=Ending.ABANDONED)
    is_earlier = Q(time__lt=moment) | Q(time=moment, match__lt=seats[0].match_id)
    return rated.alias(time=time).filter(is_earlier, time__gt=since)
