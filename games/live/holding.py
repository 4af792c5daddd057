"""Responses that go on after their view has returned, without a thread for each.

An ordinary Django view answers the request, so host, session, language and rights are checked as
for any page. Its thread is then free, and the event loop sends the rest.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, MutableMapping
from contextlib import aclosing
from typing import Any, NamedTuple

from django.http import HttpRequest

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Rest = AsyncGenerator[bytes, None]

REST = "goboom.rest"


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


def hold_open(request: HttpRequest, rest: Rest) -> bool:
    """Have `rest` sent after the view's response. A plain WSGI server cannot: that gives False."""
    if scope := request.META.get("asgi.scope"):
        scope[REST] = rest
    return bool(scope)


def is_held_open(request: HttpRequest) -> bool:
    return REST in request.META.get("asgi.scope", ())


async def send_with_rest(answer: Answer, scope: Scope, receive: Receive, send: Send) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    await send({"type": "http.response.body", "body": answer.body, "more_body": REST in scope})
    if REST in scope:
        async with asyncio.TaskGroup() as both:
            sending = both.create_task(_send_all(scope[REST], send))
            listening = both.create_task(_hang_up(receive))
            sending.add_done_callback(lambda _: listening.cancel())
            listening.add_done_callback(lambda _: sending.cancel())


async def _send_all(rest: Rest, send: Send) -> None:
    async with aclosing(rest):
        async for piece in rest:
            await send({"type": "http.response.body", "body": piece, "more_body": True})
            del piece  # the next may be long in coming
    await send({"type": "http.response.body"})


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
