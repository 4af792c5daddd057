from games.models.heartbeat import Heartbeat
from games.models.invitation import Invitation
from games.models.match import Ending, Kind, Match, Pace, Status
from games.models.pad import Pad
from games.models.rating import RatedMatch, Rating, RatingChange
from games.models.result import Result
from games.models.round import Move, Round, ScoredCard
from games.models.seat import BotLevel, Seat, with_seats

__all__ = [
    "BotLevel",
    "Ending",
    "Heartbeat",
    "Invitation",
    "Kind",
    "Match",
    "Move",
    "Pace",
    "Pad",
    "RatedMatch",
    "Rating",
    "RatingChange",
    "Result",
    "Round",
    "ScoredCard",
    "Seat",
    "Status",
    "with_seats",
]
