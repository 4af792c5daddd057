"""The ASGI application.

Django runs as WSGI on a few threads. Whatever waits, waits on the event loop instead.
"""

import asyncio
import os
import time

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import is_valid_path
from django.utils.translation import gettext as _

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "goboom_site.settings")
_wsgi = get_wsgi_application()

from games import live  # noqa: E402 (needs the apps loaded)
from games.live.held_open import Receive, Scope, Send  # noqa: E402
from games.tables.heartbeat import is_stalled  # noqa: E402
from goboom_site.monitoring.middleware import ARRIVED  # noqa: E402
from goboom_site.server.dispatcher import Dispatcher  # noqa: E402
from goboom_site.server.lanes import Busy, ClientGone  # noqa: E402
from goboom_site.server.watching import note_the_proxy, watching  # noqa: E402

BODY_SECONDS = 30
BODY_BYTES = 64 * 1024

_dispatcher = Dispatcher(_wsgi)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    """Run the hub and the heartbeat for the server's lifespan, or answer one request."""
    if scope["type"] == "lifespan":
        await receive()
        async with watching(_dispatcher), live.running(is_stalled):
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})
    elif (body := await _read_body(scope, receive, send)) is not None:
        scope[ARRIVED] = time.monotonic()
        if scope["scheme"] == "https":
            note_the_proxy()
        try:
            await live.send_start(await _dispatcher.answer(scope, body, receive), scope, send)
        except Busy:
            await _refuse(send, 503, _("The site is very busy. Please try again in a moment."))
        except ClientGone:
            pass
        else:
            await live.send_rest(scope, receive, send)


async def _read_body(scope: Scope, receive: Receive, send: Send) -> bytes | None:
    """Return the whole body, or None if it was refused or its sender has gone.

    It is read before a thread is taken, so that stalled uploads hold none.
    """
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > BODY_BYTES and len(body) > (limit := _body_limit(scope["path"])):
                    reason = _("That is too much to send. The limit is %(size)d KB.")
                    await _refuse(send, 413, reason % {"size": limit // 1024})
                    break
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        await _refuse(send, 408, _("That took too long to arrive. Please try again."))
    return None


def _body_limit(path: str) -> int:
    """Return the most bytes that may be sent to a path. Only an entrant list may be large."""
    match = is_valid_path(path)
    is_a_list = match and match.url_name == "club-import"
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if is_a_list else BODY_BYTES


async def _refuse(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
