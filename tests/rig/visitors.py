"""Uses a running site over HTTP, as a visitor whose browser runs no scripts."""

import json
from contextlib import contextmanager

import httpx

from games.engine.snapshot import to_snapshot
from tests.rig import site
from tests.rig.pages import Page
from tests.rig.services import eventually


def only_line(result):
    """Return the error of a command that failed as it should: non-zero, in one line."""
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


class Site(site.Site):
    def rig(self, table_url, state):
        """Put a table that is in play into this position."""
        code = table_url.rstrip("/").rsplit("/", 1)[1]
        query = "UPDATE games_match SET snapshot = %s, version = version + 1 WHERE code = %s"
        self.sql(query, json.dumps(to_snapshot(state)), code)


class Visitor:
    """Somebody whose browser runs no scripts."""

    def __init__(self, site, headers=None):
        self.http = httpx.Client(
            base_url=site.url, headers=headers, follow_redirects=True, trust_env=False, timeout=30
        )
        self.http.get("/")

    def post(self, path, **data):
        token = {"csrfmiddlewaretoken": self.http.cookies["csrftoken"]}
        return self.http.post(path, data=data | token)

    def page(self, path):
        return Page(self.http.get(path).text)

    def play_now(self):
        return self.post("/play-now/").url.path

    def move_if_able(self, table):
        """Make a legal move if there is one, and return the table as it was before."""
        page = self.page(table)
        if page.moves:
            self.post(f"{table}move/", move=page.moves[0], version=page.version).raise_for_status()
        return page

    def play_to_the_end(self, table):
        eventually(lambda: self.move_if_able(table).status == "finished", seconds=90)

    @contextmanager
    def stream(self, table):
        """Give an iterator of the table's updates, which ends when the server closes the stream."""
        with self.http.stream("GET", f"{table}stream/") as response:
            assert response.headers["content-type"] == "text/event-stream"
            yield updates_in(response.iter_lines())


def updates_in(lines):
    event, pulses = [], 0
    for line in lines:
        if line:
            event.append(line)
            continue
        if event[0] == "event: update":
            yield Page("\n".join(data.removeprefix("data: ") for data in event[1:]))
        pulses += event[0] == "event: pulse"
        if pulses == 4:
            raise TimeoutError("the stream stays open and has no news")
        event = []


def two_at_a_table(at, **form):
    """Deal Ann and Ben a game, and return the two and its path."""
    ann, ben = Visitor(at), Visitor(at)
    table = ann.post("/tables/new/", name="Ann", preset="quick", **form).url.path
    ben.post(f"{table}sit/", name="Ben").raise_for_status()
    ann.post(f"{table}start/").raise_for_status()
    return ann, ben, table
