"""Starts PostgreSQL and Redis on free loopback ports, and finds the programs that tests need."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar
from unittest import SkipTest

import psycopg

T = TypeVar("T")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def eventually(check: Callable[[], T | None], seconds: float = 30) -> T:
    """Return the first true result of `check`. The limit only stops a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def program(*names: str) -> str:
    """Return the path of the first of these that is installed, or skip the test."""
    # Debian keeps PostgreSQL's servers off the PATH.
    folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
    for name in names:
        if found := shutil.which(name, path=os.pathsep.join(folders)):
            return found
    raise SkipTest(f"{names[0]} is not installed")


def chromium() -> str:
    # The shell is the same Chromium without its windows, and takes much less CPU.
    return program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class PostgreSQL:
    def __init__(self, *, durable: bool = False) -> None:
        self.port = free_port()
        self.options = ["-p", str(self.port), "-h", "127.0.0.1", "-k", "", "--timezone=UTC"]
        self.options += [] if durable else ["-F"]

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def sql(self, statement: str) -> None:
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self) -> str:
        name = f"site_{time.monotonic_ns()}"
        self.sql(f"CREATE DATABASE {name}")
        return self.url(name)

    def ready(self) -> bool:
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    @contextmanager
    def running(self) -> Iterator[Self]:
        initdb = program("initdb")
        with tempfile.TemporaryDirectory(prefix="goboom-postgresql-") as folder:
            self.how: dict[str, Any] = {"cwd": folder, "stdout": subprocess.DEVNULL}
            if getattr(os, "geteuid", lambda: 1)() == 0:  # it refuses to run as root
                shutil.chown(folder, "nobody")
                self.how["user"] = "nobody"
            setup = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
            subprocess.run([initdb, "-D", "data", *setup], check=True, **self.how)
            try:
                self.start()
                yield self
            finally:
                self.stop()

    def start(self) -> None:
        command = [program("postgres"), "-D", "data", *self.options]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self.how)
        eventually(self.ready)

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.wait()


class Redis:
    def __init__(self) -> None:
        self.program, self.port = program("redis-server", "valkey-server"), free_port()
        self.url, self.options = f"redis://127.0.0.1:{self.port}/0", ["--save", ""]

    @contextmanager
    def running(self) -> Iterator[Self]:
        try:
            self.start()
            yield self
        finally:
            self.stop()

    def start(self) -> None:
        command = [self.program, "--port", str(self.port), "--bind", "127.0.0.1", *self.options]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        eventually(lambda: listening(self.port))

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
