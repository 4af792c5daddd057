"""Calling Django as WSGI from the event loop, with one hop to a thread and one back.

Each further hop costs as much as a query, and a slow reader of a streamed answer would keep its
thread. So the request is whole before it starts, and the answer before any of it is sent.
"""

import asyncio
from contextlib import closing
from contextvars import Context
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from games.live.held_open import Answer, Scope
from games.live.threads import started


class WSGIBridge:
    """Answers a whole request with Django, on one of a few threads."""

    def __init__(self, django: WSGIHandler, threads: int) -> None:
        self.django, self.threads = django, started(threads, "Django")

    async def __call__(self, scope: Scope, body: bytes) -> Answer:
        environ = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
        environ["CONTENT_LENGTH"] = str(len(body))
        # In a context of its own, so that no request inherits another's language or zone.
        return await asyncio.get_running_loop().run_in_executor(
            self.threads, Context().run, self._answer, environ
        )

    def _answer(self, environ: Any) -> Answer:
        start: list[Any] = []
        with closing(self.django(environ, lambda *given: start.extend(given))) as response:  # type: ignore[arg-type]
            body = b"".join(response)
        headers = [
            (name.lower().encode(), text.strip().encode("latin-1")) for name, text in start[1]
        ]
        return Answer(int(start[0][:3]), headers, body)
