from games.models.heartbeat import Heartbeat
from games.models.invitation import Invitation
from games.models.match import Ending, Kind, Match, Pace, Status
from games.models.round import Move, Round, ScoredCard
from games.models.seat import BotLevel, Seat

__all__ = [
    "BotLevel",
    "Ending",
    "Heartbeat",
    "Invitation",
    "Kind",
    "Match",
    "Move",
    "Pace",
    "Round",
    "ScoredCard",
    "Seat",
    "Status",
]
