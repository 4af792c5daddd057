"""Pages that update themselves.

A view opens a stream on a `Feed` with `watch`. Whoever changes what the feed shows calls `publish`
after the commit, and every open page is sent the regions of its `Page` that changed.
"""

from games.live.downloads import download
from games.live.feed import Feed, Viewer
from games.live.held_open import is_held_open, send_rest, send_start
from games.live.in_list import InList
from games.live.long_poll import wait_for
from games.live.regions import Page, Region
from games.live.relay import hub, publish, running
from games.live.stream import watch

__all__ = [
    "Feed",
    "InList",
    "Page",
    "Region",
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
