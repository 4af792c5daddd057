"""Responses that go on after their view has returned, without a thread for each.

An ordinary Django view answers the request, so host, session, language and rights are checked as
for any page. Its thread is then free, and the event loop sends the rest.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any, NamedTuple

from django.http import HttpRequest

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Rest = AsyncGenerator[bytes, None]

REST = "goboom.rest"


class Answer(NamedTuple):
    """The response that a view gave, before any more is sent."""

    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


def hold_open(request: HttpRequest, rest: Rest) -> bool:
    """Have `rest` sent after the view's response, and return whether the server can.

    A plain WSGI server cannot.
    """
    if scope := request.META.get("asgi.scope"):
        scope[REST] = rest
    return bool(scope)


def is_held_open(request: HttpRequest) -> bool:
    """Return whether more will be sent after the view's response."""
    return REST in request.META.get("asgi.scope", ())


async def send_start(answer: Answer, scope: Scope, send: Send) -> None:
    """Send the view's response, and leave it open if there is more to come."""
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    await send({"type": "http.response.body", "body": answer.body, "more_body": REST in scope})


async def send_rest(scope: Scope, receive: Receive, send: Send) -> None:
    """Send what `hold_open` was given, if anything, until it ends or the client hangs up.

    Thousands wait here, so each holds as little as it can.
    """
    if (rest := scope.get(REST)) is None:
        return
    scope["headers"].clear()
    with suppress(TimeoutError):
        async with asyncio.timeout(None) as until_hung_up:
            listening = asyncio.create_task(_hang_up(receive, until_hung_up))
            try:
                async for piece in rest:
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
                    del piece
            finally:
                listening.cancel()
                await rest.aclose()
        await send({"type": "http.response.body"})


async def _hang_up(receive: Receive, sending: asyncio.Timeout) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    sending.reschedule(0)
