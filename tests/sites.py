"""The site as its real processes, and a visitor who uses it over HTTP."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psycopg

from games.engine.snapshot import to_snapshot
from tests.pages import Page
from tests.services import eventually, free_port

ROOT = Path(__file__).parent.parent
GOBOOM = [sys.executable, str(ROOT / "manage.py")]


def environment(folder, **settings):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")
    }
    return inherited | {"GOBOOM_DATA_DIR": str(folder), "PYTHONUTF8": "1"} | settings


def goboom(folder, *arguments, **settings):
    command, env = [*GOBOOM, *map(str, arguments)], environment(folder, **settings)
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=100)


def only_line(result):
    """The error of a command that failed as it should: non-zero, in one line."""
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


class Site:
    def __init__(self, folder, pace=0, command=GOBOOM, arguments=(), **settings):
        self.folder, self.command, self.port = folder, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = environment(folder / "data", GOBOOM_PACE=str(pace), **settings)
        self.arguments, self.processes = arguments, {}

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for name in list(self.processes):
            self.kill(name)

    def serve(self):
        server = self.run("serve", "--port", str(self.port), *self.arguments)
        eventually(lambda: server.poll() is not None or self.healthy(), seconds=60)
        assert server.poll() is None, self.output()

    def start(self):
        self.serve()
        if "REDIS_URL" in self.env:
            self.run("worker")
            self.run("beat")

    def run(self, name, *arguments):
        with (self.folder / f"{name}.log").open("w") as log:
            self.processes[name] = subprocess.Popen(
                [*self.command, name, *arguments],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self.processes[name]

    def kill(self, name):
        """Like pulling the plug, on the process and its children."""
        process = self.processes.pop(name)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def healthy(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200

    def output(self, name="serve"):
        return (self.folder / f"{name}.log").read_text()

    def sql(self, query, *values):
        if url := self.env.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            file = self.folder / "data" / "goboom.sqlite3"
            connection = sqlite3.connect(file, isolation_level=None, timeout=20)
            query = query.replace("%s", "?")
        with closing(connection):
            cursor = connection.execute(query, values)
            return cursor.fetchall() if cursor.description else None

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
        """Returns the table as it was before the move."""
        page = self.page(table)
        if page.moves:
            self.post(f"{table}move/", move=page.moves[0], version=page.version).raise_for_status()
        return page

    def play_to_the_end(self, table):
        eventually(lambda: self.move_if_able(table).status == "finished", seconds=90)

    @contextmanager
    def stream(self, table):
        """An iterator of the table's updates, which ends when the server closes the stream."""
        with self.http.stream("GET", f"{table}stream/") as response:
            assert response.headers["content-type"] == "text/event-stream"
            yield _updates(response.iter_lines())


def _updates(lines):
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


def two_at_a_table(site, **form):
    """Ann and Ben, and the path of their game, just dealt."""
    ann, ben = Visitor(site), Visitor(site)
    table = ann.post("/tables/new/", name="Ann", preset="quick", **form).url.path
    ben.post(f"{table}sit/", name="Ben").raise_for_status()
    ann.post(f"{table}start/").raise_for_status()
    return ann, ben, table
