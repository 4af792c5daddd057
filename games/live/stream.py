"""Server-sent events."""

from django.http import HttpRequest, StreamingHttpResponse

from accounts import limits
from games.live.access import Pass
from games.live.feed import Feed, Viewer
from games.live.held_open import Rest, hold_open
from games.live.relay import hub
from games.live.subscribers import Reader

# A page that hears nothing for longer than this knows that its connection has died.
PULSE_SECONDS = 8


def watch(request: HttpRequest, feed: Feed, key: str, viewer: Viewer) -> StreamingHttpResponse:
    """The response for a stream. Under a plain WSGI server it ends at once, and the page polls."""
    limits.NEW_STREAMS.spend(request)
    holders = hub.census.admit(request, viewer.player_id)
    hold_open(request, _events(Reader(feed, key, viewer, Pass.of(request), holders)))
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse([":\n\n"], content_type="text/event-stream", headers=headers)


async def _events(reader: Reader) -> Rest:
    hub.join(reader)
    try:
        while not reader.closed:
            html = await reader.news(PULSE_SECONDS)
            if not reader.closed:
                yield _event(html)
            del html  # or each waiting stream would hold its last page
    finally:
        hub.leave(reader)


def _event(html: str | None) -> bytes:
    if html is None:
        return b"event: pulse\ndata:\n\n"
    lines = html.replace("\r", "\n").replace("\n", "\ndata: ")
    return f"event: update\ndata: {lines}\n\n".encode()
