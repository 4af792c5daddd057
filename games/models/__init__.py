from games.models.match import Match, Status
from games.models.round import Move, Round, ScoredCard
from games.models.seat import BotLevel, Seat

__all__ = ["BotLevel", "Match", "Move", "Round", "ScoredCard", "Seat", "Status"]
