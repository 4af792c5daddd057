"""Pages that update themselves.

A view opens a stream on a `Feed` with `watch`. Whoever changes what the feed shows calls `publish`
after the commit, and every open page is sent its own HTML.
"""

from games.live.feed import Feed, Viewer
from games.live.relay import hub, publish, running
from games.live.stream import holding_streams, watch

__all__ = ["Feed", "Viewer", "holding_streams", "hub", "publish", "running", "watch"]
