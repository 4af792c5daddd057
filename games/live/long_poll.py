"""Long polling: a reply that waits for a change, without a thread."""

import time
from collections.abc import Callable

from django.http import HttpRequest, StreamingHttpResponse

from games.live.feed import Feed, Viewer
from games.live.held_open import Rest, hold_open
from games.live.relay import hub
from games.live.subscribers import Subscriber


def wait_for(
    request: HttpRequest,
    subscriber: tuple[Feed, str, Viewer],
    latest: str,
    is_awaited: Callable[[str], bool],
    seconds: float,
) -> StreamingHttpResponse:
    """Answer with the feed's first JSON that `is_awaited`, or its latest when time is up.

    `latest` is the JSON as it is now.
    """
    holders = hub.stream_counts.admit(request, subscriber[2].player_id)
    rest = _wait(Subscriber(*subscriber, access=None, holders=holders), latest, is_awaited, seconds)
    waits = not is_awaited(latest) and hold_open(request, rest)
    headers = {"Cache-Control": "no-store"}
    return StreamingHttpResponse(
        [] if waits else [latest], content_type="application/json", headers=headers
    )


async def _wait(
    subscriber: Subscriber, latest: str, is_awaited: Callable[[str], bool], seconds: float
) -> Rest:
    hub.join(subscriber)
    try:
        end = time.monotonic() + seconds
        while (
            not (subscriber.closed or is_awaited(latest)) and (left := end - time.monotonic()) > 0
        ):
            latest = str(await subscriber.news(left) or latest)
    finally:
        hub.leave(subscriber)
    yield latest.encode()
