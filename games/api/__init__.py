"""The API's routes for players, matches, records and leaderboards."""

from games.api.routes import router

__all__ = ["router"]
