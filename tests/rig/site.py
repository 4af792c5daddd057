"""Runs `goboom` commands and whole sites: embedded, or with a worker and beat if given Redis."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

import httpx
import psutil
import psycopg

from tests.rig.services import eventually, free_port

ROOT = Path(__file__).parents[2]
GOBOOM = [sys.executable, str(ROOT / "manage.py")]
NOT_INHERITED = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "DJANGO_SETTINGS_MODULE", "GOBOOM_")


def environment(folder: Path, **settings: str) -> dict[str, str]:
    """Return the variables for a site in `folder`, without those of the developer's own."""
    inherited = {k: value for k, value in os.environ.items() if not k.startswith(NOT_INHERITED)}
    return inherited | {"GOBOOM_DATA_DIR": str(folder), "PYTHONUTF8": "1"} | settings


def goboom(folder: Path, *arguments: object, **settings: str) -> "subprocess.CompletedProcess[str]":
    """Run a `goboom` command to its end, with `folder` as the data folder."""
    command, env = [*GOBOOM, *map(str, arguments)], environment(folder, **settings)
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=200)


class Site:
    """A site's processes, which run for the length of a `with` block."""

    def __init__(
        self,
        folder: Path,
        pace: float = 0,
        command: Sequence[str] = GOBOOM,
        arguments: Sequence[str] = (),
        **settings: str,
    ) -> None:
        self.folder, self.command, self.port = folder, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # Programs play faster than people, and all from one address.
        usual = {"GOBOOM_PACE": str(pace), "GOBOOM_LIMITS_FACTOR": "100"}
        self.env, self.arguments = environment(folder / "data", **usual | settings), arguments
        self.processes: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def stop(self) -> None:
        if "COVERAGE_PROCESS_CONFIG" in self.env:  # a killed process would save no measurements
            running = [process for name in self.processes for process in self.family(name)]
            for process in self.processes.values():
                process.terminate()
            psutil.wait_procs(running, timeout=20)
        for name in list(self.processes):
            self.kill(name)

    def serve(self) -> None:
        server = self.run("serve", "--port", str(self.port), *self.arguments)
        eventually(lambda: server.poll() is not None or self.healthy(), seconds=60)
        assert server.poll() is None, self.output()

    def start(self) -> None:
        self.serve()
        if "REDIS_URL" in self.env:
            self.run("worker")
            self.run("beat")

    def run(self, name: str, *arguments: str) -> "subprocess.Popen[bytes]":
        return self.spawn(name, [*self.command, name, *arguments], self.env)

    def spawn(
        self, name: str, command: list[str], env: dict[str, str]
    ) -> "subprocess.Popen[bytes]":
        with (self.folder / f"{name}.log").open("w") as log:
            self.processes[name] = subprocess.Popen(
                command, env=env, cwd=self.folder, stdout=log, stderr=log, start_new_session=True
            )
        return self.processes[name]

    def family(self, name: str) -> list[psutil.Process]:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self.processes[name].pid)
            return [process, *process.children(recursive=True)]
        return []

    def kill(self, name: str) -> None:
        """End a process and its children at once, as pulling the plug would."""
        for process in self.family(name):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.processes.pop(name).wait()

    def goboom(self, *arguments: object) -> "subprocess.CompletedProcess[str]":
        return goboom(self.folder / "data", *arguments, **self.env)

    def healthy(self, port: int | None = None, query: str = "") -> bool:
        with suppress(httpx.TransportError):
            address = f"http://127.0.0.1:{port or self.port}/healthz{query}"
            return httpx.get(address, trust_env=False, verify=False).status_code == 200
        return False

    def output(self, name: str = "serve") -> str:
        return (self.folder / f"{name}.log").read_text()

    def sql(self, query: str, *values: object) -> list[Any]:
        connection: Any
        if url := self.env.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            file = self.folder / "data" / "goboom.sqlite3"
            connection = sqlite3.connect(file, isolation_level=None, timeout=20)
            query = query.replace("%s", "?")
        with closing(connection):
            cursor = connection.execute(query, values)
            return cursor.fetchall() if cursor.description else []
