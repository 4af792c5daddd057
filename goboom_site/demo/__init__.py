"""Sample data, for `goboom demo`."""

from goboom_site.demo.club import EVENTS, sample_events
from goboom_site.demo.matches import MATCHES, sample_matches, sample_players

__all__ = ["EVENTS", "MATCHES", "sample_events", "sample_matches", "sample_players"]
