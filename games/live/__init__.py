"""Pages that update themselves.

A view opens a stream on a `Feed` with `watch`. Whoever changes what the feed shows calls `publish`
after the commit, and every open page is sent its own HTML.
"""

from games.live.among import Among
from games.live.downloads import download
from games.live.feed import Feed, Viewer
from games.live.holding import is_held_open, send_rest, send_start
from games.live.relay import hub, publish, running
from games.live.stream import watch
from games.live.waiting import wait_for

__all__ = [
    "Among",
    "Feed",
    "Viewer",
    "download",
    "hub",
    "is_held_open",
    "publish",
    "running",
    "send_rest",
    "send_start",
    "wait_for",
    "watch",
]
