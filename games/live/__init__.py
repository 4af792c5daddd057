"""Pages that update themselves.

A view opens a stream on a `Feed` with `watch`. Whoever changes what the feed shows calls `publish`
after the commit, and every open page is sent its own HTML.
"""

from games.live.downloads import download
from games.live.feed import Feed, Viewer
from games.live.holding import holding_streams, is_held_open
from games.live.relay import hub, publish, running
from games.live.stream import watch
from games.live.waiting import wait_for

__all__ = [
    "Feed",
    "Viewer",
    "download",
    "holding_streams",
    "hub",
    "is_held_open",
    "publish",
    "running",
    "wait_for",
    "watch",
]
