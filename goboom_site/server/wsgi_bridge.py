"""Calling Django as WSGI from the event loop, with one hop to a thread and one back.

Each further hop costs as much as a query, and a slow reader of a streamed answer would keep its
thread. So the request is whole before it starts, and the answer before any of it is sent.
"""

import threading
import time
from contextlib import closing
from contextvars import Context
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

from games.live.held_open import Answer, Scope

TRUSTED_SECONDS = 1.0

_thread = threading.local()


def answer(django: WSGIHandler, scope: Scope, body: bytes) -> Answer:
    """Return Django's whole answer to a whole request. It blocks, so call it on a thread."""
    environ: Any = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
    environ["CONTENT_LENGTH"] = str(len(body))
    start: list[Any] = []

    def call() -> bytes:
        with closing(django(environ, lambda *given: start.extend(given))) as response:  # type: ignore[arg-type]
            return b"".join(response)

    # In a context of its own, so that no request inherits another's language or zone.
    content = Context().run(call)
    headers = [(name.lower().encode(), text.strip().encode("latin-1")) for name, text in start[1]]
    return Answer(int(start[0][:3]), headers, content)


def answer_a_move(django: WSGIHandler, scope: Scope, body: bytes) -> Answer:
    """Do as `answer`, but trust a database connection that this thread used a moment ago.

    Django would test it first, which is one more round trip for every move.
    """
    now = time.monotonic()
    connection.health_check_enabled = now > getattr(_thread, "trusts_until", 0)
    _thread.trusts_until = now + TRUSTED_SECONDS
    return answer(django, scope, body)
