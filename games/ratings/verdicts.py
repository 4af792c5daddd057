"""Deciding for whom a rated match counts, so that ratings cannot be farmed.

Each limit goes by what came earlier, whether or not that has been rated yet, so the verdicts need
no lock. The daily limit is stored at the deal, so that nobody can lift it once they are winning.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import combinations

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.kinds import KINDS, kind_of
from games.models import FORCED, Ending, Match, Move, Result, Seat, Verdict

# What players are told about these is in `games/display/rating.py`.
DAY = timedelta(hours=24)
MATCHES_A_DAY = 5
FREE_EARLY_LEAVES = 2


def _never_moved() -> Q:
    """Match the seats that have made no move. One that played itself counts once it is known of.

    Otherwise whoever had been made to draw could walk away from the bad hand for nothing.
    """
    moves = Move.objects.filter(seat=OuterRef("pk"))
    forced = moves.filter(bot=FORCED)
    seen = forced.filter(
        Q(round__number__lt=OuterRef("seen_round"))
        | Q(round__number=OuterRef("seen_round"), number__lte=OuterRef("seen_moves"))
    )
    resigned = Q(Exists(forced), left_at__isnull=False, absent_since=None)
    return Q(~Exists(moves.filter(bot="")), ~Exists(seen), ~resigned)


def _left_early() -> Q:
    return Q(_never_moved(), left_at__isnull=False)


def mark_over_the_limit(match: Match) -> None:
    """Give their verdict to the seats for whom the daily limit keeps a match from counting."""
    over = over_the_limit(match, {seat.player_id for seat in match.seated if seat.player_id})
    for seat in match.seated:
        if seat.player_id in over:
            seat.verdict = Verdict.DAILY_LIMIT
            seat.save(update_fields=["verdict"])


def decide(match: Match) -> None:
    """Set and save the verdict of each seat of a finished match."""
    mark_over_the_limit(match)  # again, since matches that are dealt together miss each other
    over_limit = {seat for seat in match.seated if seat.verdict == Verdict.DAILY_LIMIT}
    left_early = set(match.seats.filter(_left_early()))
    has_contest = len(set(match.seated) - over_limit - left_early) > 1
    for seat in match.seated:
        if seat in over_limit:
            continue
        if seat in left_early:
            is_free = _early_leaves_before(seat) < FREE_EARLY_LEAVES
            seat.verdict = Verdict.EARLY_LEAVE if is_free else Verdict.PENALTY
        elif has_contest:
            seat.verdict = Verdict.COUNTED
        else:
            seat.verdict = Verdict.DAILY_LIMIT if over_limit else Verdict.EARLY_LEAVE
    Seat.objects.bulk_update(match.seated, ["verdict"])


def over_the_limit(match: Match, players: Collection[int]) -> set[int]:
    """Return those of these players who had used up the day's matches together when play began.

    It goes by pairs, so that a third player makes no difference. A waiting table is taken to
    begin now.
    """
    if not match.is_strictly_rated or not kind_of(match).has_daily_limit or len(players) < 2:
        return set()
    unlimited = [name for name, kind in KINDS.items() if not kind.has_daily_limit]
    earlier = _day_before(
        match.started_at or timezone.now(), F("match__started_at"), match, players
    )
    # One that has no verdict yet may still count, so it keeps its place among the day's.
    counting = earlier.filter(~_left_early(), verdict__in=["", Verdict.COUNTED])
    counting = counting.exclude(match__kind__in=unlimited).order_by("player_id")
    tables = defaultdict(list)
    for table, player in counting.values_list("match", "player"):
        tables[table].append(player)
    met = Counter(pair for table in tables.values() for pair in combinations(table, 2))
    return {one for pair, times in met.items() if times >= MATCHES_A_DAY for one in pair}


def _early_leaves_before(seat: Seat) -> int:
    """Return how often the player left before a first move, in the day before leaving this seat."""
    assert seat.left_at
    assert seat.player_id
    # Also where they are still only away, since those matches may end later than this one.
    went = Coalesce("left_at", "absent_since")
    gone = _day_before(seat.left_at, went, seat.match, [seat.player_id]).exclude(bot="")
    early = gone.filter(_never_moved(), match__old_terms=False)
    return early.exclude(verdict=Verdict.DAILY_LIMIT).count()


def _day_before(
    moment: datetime, time: F | Coalesce, match: Match, players: Collection[int]
) -> QuerySet[Seat]:
    """Return these players' seats at other rated tables whose `time` is in the day before a moment.

    Beside `match`, the matches' ids break a tie.
    """
    since = moment - DAY
    # Found through two indexes, so that a long history is not read.
    finished = Result.objects.filter(player__in=players, finished_at__gt=since).values("seat")
    in_play = Seat.objects.filter(player__in=players, match__finished_at=None)
    lately = Seat.objects.filter(pk__in=finished.union(in_play.order_by().values("pk")))
    rated = lately.filter(match__rated=True).exclude(match__ended=Ending.ABANDONED)
    is_earlier = Q(time__lt=moment) | Q(time=moment, match__lt=match.pk)
    return rated.alias(time=time).filter(is_earlier, time__gt=since)
