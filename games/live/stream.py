"""Server-sent events."""

from django.http import HttpRequest, StreamingHttpResponse

from accounts import limits
from games.live.access import StreamAccess
from games.live.feed import Feed, Viewer
from games.live.held_open import Rest, hold_open
from games.live.packing import GZIP_HEADER, GzipPieces
from games.live.regions import Page, Sent
from games.live.relay import hub
from games.live.subscribers import Subscriber

# A page that hears nothing for longer than this knows that its connection has died.
PULSE_SECONDS = 8


def watch(request: HttpRequest, feed: Feed, key: str, viewer: Viewer) -> StreamingHttpResponse:
    """Return the response that streams a page's updates to a viewer.

    With `?changes` in the address, each holds only the regions that changed. Without, it is the
    whole page, as programs and pages from before an upgrade expect. Under a plain WSGI server the
    stream ends at once, and the page polls.
    """
    limits.NEW_STREAMS.spend(request)
    holders = hub.stream_counts.admit(request, viewer.player_id)
    subscriber = Subscriber(feed, key, viewer, StreamAccess.of(request), holders)
    wants_changes = "changes" in request.GET
    gzip = (
        GzipPieces()
        if wants_changes and "gzip" in request.headers.get("Accept-Encoding", "")
        else None
    )
    is_held = hold_open(request, _events(subscriber, {} if wants_changes else None, gzip))
    headers, start = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}, b":\n\n"
    if gzip and is_held:
        headers["Content-Encoding"], start = "gzip", GZIP_HEADER + gzip.piece(start)
    return StreamingHttpResponse([start], content_type="text/event-stream", headers=headers)


async def _events(subscriber: Subscriber, sent: Sent | None, gzip: GzipPieces | None) -> Rest:
    hub.join(subscriber)
    told_stalled = False
    try:
        while not subscriber.closed:
            # Only a pulse tells of a stall or its end, so one that is owed goes first.
            page = await subscriber.news(PULSE_SECONDS) if told_stalled == hub.stalled else None
            if page is None:
                told_stalled = hub.stalled
            if not subscriber.closed:
                yield gzip.piece(_event(page, sent)) if gzip else _event(page, sent)
            del page  # or each waiting stream would hold its last one
        if gzip:
            yield gzip.end()
    finally:
        hub.leave(subscriber)


def _event(page: Page | str | None, sent: Sent | None) -> bytes:
    if page is None:
        return b"event: pulse\ndata:%s\n\n" % (b"stalled" if hub.stalled else b"")
    html = page.update_for(sent) if isinstance(page, Page) and sent is not None else str(page)
    lines = html.replace("\r", "\n").replace("\n", "\ndata: ")
    return f"event: update\ndata: {lines}\n\n".encode()
