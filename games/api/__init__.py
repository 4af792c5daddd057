"""The API's routes for players, matches, records and leaderboards, and for playing."""

from games.api import playing
from games.api.routes import router

__all__ = ["router"]

router.add_router("", playing.router)
