"""Makes the requests that a table's page would make, without the page."""

import asyncio
import re
from collections.abc import AsyncGenerator, Mapping
from contextlib import suppress
from typing import NamedTuple

import aiohttp

TROUBLE = (aiohttp.ClientError, TimeoutError)
TICK, SILENCE = 2, 20  # as in live.js
HTMX = {"HX-Request": "true", "Prefer": "return=minimal"}
PASSWORD = "knave of clubs"


class Seen(NamedTuple):
    """A table as one person's page shows it."""

    version: int = 0
    status: str = ""
    round: int = 0
    turns: int = 0  # taken so far in the round
    must_read: bool = False  # a score sheet
    card: str = ""  # one that fits
    button: str = ""  # draw or pass, if that is offered

    @property
    def move(self) -> str:
        return self.card or self.button

    def after(self, html: bytes) -> "Seen":
        """Return the page after an update, which may hold only the regions that changed."""
        text = html.decode()

        def last(pattern: str, region: str = "table", old: object = "") -> str:
            if "data-changes" in text and f'id="{region}"' not in text:
                return str(old)
            found: list[str] = re.findall(pattern, text)
            return found[-1] if found else ""

        return Seen(
            int(last(r'data-version="(\d+)')),
            last(r'data-status="(\w+)'),
            int(last(r'data-round="(\d+)')),
            int(last(r'id="news-\d+-(\d+)', "news", self.turns - 1) or -1) + 1,
            bool(
                last(
                    'id="ready"', "onward" if "onward" in text else "overlays", self.must_read or ""
                )
            ),
            last(r'name="move" value="(\w\w)"', "hand", self.card),
            last(r'name="move" value="(draw|pass)"', "near", self.button),
        )


class Answer(NamedTuple):
    status: int  # 0 if none came, and 200 for an empty success too
    body: bytes = b""
    location: str = ""


class Browser:
    """One person's cookies and requests."""

    def __init__(self, http: aiohttp.ClientSession, name: str) -> None:
        self.http, self.name = http, name
        self.cookies = {"csrftoken": "x" * 32}

    async def ask(
        self, path: str, form: Mapping[str, object] | None = None, *, htmx: bool = False
    ) -> Answer:
        with suppress(*TROUBLE):
            async with self.http.request(
                "GET" if form is None else "POST",
                path,
                data=form,
                headers=self._headers() | (HTMX if htmx else {}),
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(total=10 if htmx else 60),
            ) as response:
                self.cookies |= {name: cookie.value for name, cookie in response.cookies.items()}
                body = await response.read()
                status = 200 if response.status == 204 else response.status
                return Answer(status, body, response.headers.get("Location", ""))
        return Answer(0)

    async def insist(self, path: str, **form: object) -> Answer:
        """Press the button again until the site is there to answer."""
        while not 0 < (answer := await self.ask(path, form)).status < 500:
            await asyncio.sleep(0.5)
        assert answer.status != 200, f"{path} refused its form"
        assert answer.status in (302, 409), f"{path} answered {answer.status}"
        return answer

    async def sign_up(self) -> None:
        await self.insist("/sign-up/", username=self.name, password1=PASSWORD, password2=PASSWORD)

    async def updates(self, table: str) -> AsyncGenerator[bytes, None]:
        """Yield the table for ever: from the stream, and by a poll whenever that breaks."""
        timeout = aiohttp.ClientTimeout(sock_read=SILENCE)
        while True:
            with suppress(*TROUBLE):
                async with self.http.get(
                    f"{table}stream/?changes", headers=self._headers(), timeout=timeout
                ) as stream:
                    while stream.ok and (event := await stream.content.readuntil(b"\n\n")):
                        if event.startswith(b"event: update") and event.endswith(b"\n\n"):
                            yield event
            await asyncio.sleep(TICK)
            if (answer := await self.ask(table, htmx=True)).status == 200:
                yield answer.body

    def _headers(self) -> dict[str, str]:
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookie, "X-CSRFToken": self.cookies["csrftoken"]}
