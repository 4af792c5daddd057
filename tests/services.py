"""Real servers for the tests, each on a free loopback port."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=30):
    """The first true result of `check`. The limit only stops a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def program(*names):
    # Debian keeps PostgreSQL's servers off the PATH.
    folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
    found = [shutil.which(name, path=os.pathsep.join(folders)) for name in names]
    return next(filter(None, found), None) or pytest.skip(f"{names[0]} is not installed")


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class PostgreSQL:
    def __init__(self):
        self.port = free_port()

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"site_{time.monotonic_ns()}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def ready(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    @contextmanager
    def running(self):
        initdb, postgres = program("initdb"), program("postgres")
        with tempfile.TemporaryDirectory(prefix="goboom-postgresql-") as folder:
            how = {"cwd": folder, "stdout": subprocess.DEVNULL}
            if hasattr(os, "geteuid") and os.geteuid() == 0:  # it refuses to run as root
                shutil.chown(folder, "nobody")
                how["user"] = "nobody"
            setup = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
            subprocess.run([initdb, "-D", "data", *setup], check=True, **how)
            options = ["-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-F", "--timezone=UTC"]
            command = [postgres, "-D", "data", *options]
            with subprocess.Popen(command, stderr=subprocess.DEVNULL, **how) as server:
                try:
                    eventually(self.ready)
                    yield self
                finally:
                    server.send_signal(signal.SIGINT)


class Redis:
    def __init__(self):
        self.program, self.port = program("redis-server", "valkey-server"), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen([self.program, *options], stdout=subprocess.DEVNULL)
        eventually(lambda: listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()
