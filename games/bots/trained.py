"""Which trained networks the site ships. Finding that out needs no NumPy."""

from functools import cache
from pathlib import Path

SHIPPED = Path(__file__).parent / "weights"


@cache
def networks() -> frozenset[str]:
    """Return the networks' names: a game, perhaps a number of players, and perhaps a level."""
    return frozenset(path.stem for path in SHIPPED.glob("*.npz"))


def is_trained(game: str) -> bool:
    """Return whether the bots have learnt this game. If not, all of them play as `tips` does."""
    return any(name.partition("-")[0] == game for name in networks())


def has_master(game: str) -> bool:
    """Return whether `master` has learnt this game. If not, it plays as `expert` does."""
    return f"{game}-master" in networks()
