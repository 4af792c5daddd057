"""Responses that go on after their view has returned, without a thread for each.

An ordinary Django view answers the request, so host, session, language and rights are checked as
for any page. Its thread is then free, and the event loop sends the rest.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, MutableMapping
from contextlib import aclosing
from typing import Any

from django.http import HttpRequest

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]
Rest = AsyncGenerator[bytes, None]

REST = "goboom.rest"


def hold_open(request: HttpRequest, rest: Rest) -> bool:
    """Have `rest` sent after the view's response. A plain WSGI server cannot: that gives False."""
    if scope := request.META.get("asgi.scope"):
        scope[REST] = rest
    return bool(scope)


def is_held_open(request: HttpRequest) -> bool:
    return REST in request.META.get("asgi.scope", ())


def holding_streams(django: App) -> App:
    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_but_stay_open(message: Message) -> None:
            await send({**message, "more_body": True} if REST in scope else message)

        await django(scope, receive, send_but_stay_open)
        if REST in scope:
            async with asyncio.TaskGroup() as both:
                sending = both.create_task(_send_all(scope[REST], send))
                listening = both.create_task(_hang_up(receive))
                sending.add_done_callback(lambda _: listening.cancel())
                listening.add_done_callback(lambda _: sending.cancel())

    return app


async def _send_all(rest: Rest, send: Send) -> None:
    async with aclosing(rest):
        async for piece in rest:
            await send({"type": "http.response.body", "body": piece, "more_body": True})
    await send({"type": "http.response.body"})


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
