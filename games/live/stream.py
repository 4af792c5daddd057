"""Server-sent events."""

from django.http import HttpRequest, StreamingHttpResponse

from accounts import limits
from games.live.access import StreamAccess
from games.live.feed import Feed, Viewer
from games.live.held_open import Rest, hold_open
from games.live.relay import hub
from games.live.subscribers import Subscriber

# A page that hears nothing for longer than this knows that its connection has died.
PULSE_SECONDS = 8


def watch(request: HttpRequest, feed: Feed, key: str, viewer: Viewer) -> StreamingHttpResponse:
    """Return the response that streams a page's updates to a viewer.

    Under a plain WSGI server it ends at once, and the page polls.
    """
    limits.NEW_STREAMS.spend(request)
    holders = hub.stream_counts.admit(request, viewer.player_id)
    hold_open(request, _events(Subscriber(feed, key, viewer, StreamAccess.of(request), holders)))
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse([":\n\n"], content_type="text/event-stream", headers=headers)


async def _events(subscriber: Subscriber) -> Rest:
    hub.join(subscriber)
    try:
        while not subscriber.closed:
            html = await subscriber.news(PULSE_SECONDS)
            if not subscriber.closed:
                yield _event(html)
            del html  # or each waiting stream would hold its last page
    finally:
        hub.leave(subscriber)


def _event(html: str | None) -> bytes:
    if html is None:
        return b"event: pulse\ndata:\n\n"
    lines = html.replace("\r", "\n").replace("\n", "\ndata: ")
    return f"event: update\ndata: {lines}\n\n".encode()
