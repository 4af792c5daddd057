"""Finding a player's best moments, among the matches that the viewer may see."""

from django.db.models import Case, F, Max, When

from games.history.filters import AidsFilter, Filters
from games.history.paging import NEWEST_FIRST
from games.history.visibility import History
from games.models import RatingChange, Result, Round, Seat
from games.models.bots import BY_STRENGTH
from games.models.rating import PROVISIONAL_MATCHES

RECENT_WINS = 50  # among which the best is sought, so that a long history takes no longer
UNAIDED = Filters(aids=AidsFilter.WITHOUT)


def highest_rating(history: History) -> tuple[RatingChange, str] | None:
    """Return the player's highest rating that was not provisional, and the code of its match."""
    settled = RatingChange.objects.filter(player=history.player, number__gte=PROVISIONAL_MATCHES)
    shown = settled if history.is_whole else settled.filter(public=True)
    peak = shown.annotate(code=F("seat__match__code")).order_by("-after", "at").first()
    return (peak, peak.code) if peak else None


def best_win(history: History) -> Seat | None:
    """Return the seat of the strongest opponent whom the player has beaten lately.

    That is the highest rated person, or else the hardest bot, or else the latest.
    """
    wins = history.results(UNAIDED).filter(place=1).order_by(*NEWEST_FIRST)
    beaten = Seat.objects.filter(match__in=wins.values("match")[:RECENT_WINS], place__gt=1)
    if not history.is_own:  # who is chosen would tell something of a hidden player's rating
        beaten = beaten.exclude(player__is_private=True, match__public=True)
    levels = (
        When(bot=level, player=None, device_owner=None, then=number)
        for number, level in enumerate(BY_STRENGTH, start=1)
    )
    strongest = beaten.order_by(
        F("rating_change__before").desc(nulls_last=True),
        Case(*levels, default=0).desc(),
        "-match__finished_at",
        "place",
    )
    related = strongest.select_related("match", "player", "device_owner", "rating_change")
    return related.defer("match__snapshot").first()


def biggest_boom(history: History) -> Result | None:
    """Return the first result with the player's biggest Boom. This reads the whole history."""
    results = history.results(UNAIDED).filter(best_boom__gt=0)
    points = results.aggregate(most=Max("best_boom", default=0))["most"]
    return results.filter(best_boom=points).order_by("finished_at").first()


def round_of_boom(result: Result) -> Round:
    """Return the round in which a seat went Boom for its most points."""
    rounds = result.match.rounds.exclude(finished_at=None).prefetch_related("caught")
    return max(rounds, key=lambda played: _boom(played, result.seat, result.match.seated))


def _boom(played: Round, seat: Seat, seated: list[Seat]) -> int:
    if seat.number not in played.winners or played.cards_of(seat):
        return 0
    return sum(played.points_of(other) for other in seated)
