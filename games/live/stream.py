"""Server-sent events without a thread for each.

An ordinary Django view answers the request, so host, session, language and the right to watch are
checked as for any page. Its thread is then free, and the event loop keeps the response open.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, StreamingHttpResponse

from games.live.feed import Feed, Viewer
from games.live.passes import Pass
from games.live.readers import Reader
from games.live.relay import hub

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]

READER = "goboom.reader"
# A page that hears nothing for longer than this knows that its connection has died.
PULSE_SECONDS = 8


def watch(request: HttpRequest, feed: Feed, key: str, viewer: Viewer) -> StreamingHttpResponse:
    """The response for a stream. Under a plain WSGI server it ends at once, and the page polls."""
    if scope := request.META.get("asgi.scope"):
        scope[READER] = Reader(feed, key, viewer, Pass.of(request))
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse([":\n\n"], content_type="text/event-stream", headers=headers)


def holding_streams(django: App) -> App:
    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_but_stay_open(message: Message) -> None:
            await send({**message, "more_body": True} if READER in scope else message)

        await django(scope, receive, send_but_stay_open)
        if READER in scope:
            await _hold(scope[READER], receive, send)

    return app


async def _hold(reader: Reader, receive: Receive, send: Send) -> None:
    async def notice_hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        reader.close()

    listening = asyncio.create_task(notice_hang_up())
    hub.join(reader)
    try:
        while event := await _next_event(reader):
            await send({"type": "http.response.body", "body": event.encode(), "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        hub.leave(reader)
        listening.cancel()


async def _next_event(reader: Reader) -> str | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(PULSE_SECONDS):
            await reader.woken.wait()
    reader.woken.clear()
    html, reader.unsent = reader.unsent, None
    if reader.closed:
        return None
    if html is None:
        return "event: pulse\ndata:\n\n"
    return "event: update\ndata: " + "\ndata: ".join(re.split(r"\r\n?|\n", html)) + "\n\n"
