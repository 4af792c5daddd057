"""Runs the services of docker-compose.yml as local processes, with only their addresses changed."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.rig.services import PostgreSQL, Redis, eventually, free_port, listening, program
from tests.rig.site import GOBOOM, ROOT, Site, environment

WEB = ("web1", "web2")


def compose_config(**settings: str) -> "subprocess.CompletedProcess[str]":
    is_plugin = shutil.which("docker") and not _run(["docker", "compose", "version"]).returncode
    compose = ["docker", "compose"] if is_plugin else [program("docker-compose")]
    command = [*compose, "--env-file", os.devnull, "config", "--format", "json"]
    return _run(command, {"PATH": os.environ["PATH"], "HOME": str(Path.home())} | settings)


def _run(
    command: list[str], env: dict[str, str] | None = None
) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)


class Stack(Site):
    def __init__(self, folder: Path, **settings: str) -> None:
        super().__init__(folder)
        self.url, self.ports = f"https://localhost:{self.port}", {web: free_port() for web in WEB}
        self.postgres, self.redis, self.admin = PostgreSQL(durable=True), Redis(), free_port()
        self.secrets = {name: secrets.token_hex(32) for name in ("SECRET_KEY", "POSTGRES_PASSWORD")}
        local_caddy = ["local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
        local_caddy += [f"admin 127.0.0.1:{self.admin}", f"http_port {free_port()}"]
        settings |= {"CADDY_OPTIONS": "\n".join(local_caddy)}
        settings |= {"GOBOOM_PUBLIC_URL": f"{self.url}/"}  # as it is copied from a browser
        config = compose_config(**self.secrets, **settings)
        assert not config.returncode, config.stderr
        self.services: dict[str, Any] = json.loads(config.stdout)["services"]
        self.postgres.options += self.services["postgres"]["command"][1:]
        self.redis.options = self.services["redis"]["command"][1:]
        self.env = self.env_of("migrate")

    @contextmanager
    def running(self) -> Iterator["Stack"]:
        program("caddy")
        with self.postgres.running(), self.redis.running():
            user = self.services["postgres"]["environment"]["POSTGRES_USER"]
            self.postgres.sql(f"CREATE USER {user} SUPERUSER")
            self.postgres.sql(f"CREATE DATABASE {user} OWNER {user}")
            with self:
                yield self

    def start(self) -> None:
        assert self.up("migrate").wait() == 0, self.output("migrate")
        for name in self.services.keys() - {"migrate", "postgres", "redis"}:
            self.up(name)
        eventually(lambda: all(self.healthy(port, "?all") for port in self.ports.values()), 120)
        eventually(lambda: self.has_started("caddy"))

    def up(self, name: str) -> "subprocess.Popen[bytes]":
        return self.spawn(
            name, self._local(name, self.services[name]["command"]), self.env_of(name)
        )

    def has_started(self, name: str) -> bool:
        if name == "caddy":
            return listening(self.port)
        return self.healthy(self.ports[name]) if name in WEB else "has started" in self.output(name)

    def passes_its_check(self, name: str) -> bool:
        command = self._local(name, self.services[name]["healthcheck"]["test"][1:])
        return _run(command, self.env_of(name)).returncode == 0

    def env_of(self, name: str) -> dict[str, str]:
        given = self.services[name].get("environment", {})
        own = {key: self._moved(name, value) for key, value in given.items()}
        kept_here = {"XDG_DATA_HOME": str(self.folder), "XDG_CONFIG_HOME": str(self.folder)}
        clients = {"PGPORT": str(self.postgres.port), "no_proxy": "*"}
        return environment(self.folder / "data", **own, **kept_here, **clients)

    def _local(self, name: str, command: list[str]) -> list[str]:
        programs = {"goboom": GOBOOM, "python": [sys.executable]}
        programs["redis-cli"] = ["redis-cli", "-p", str(self.redis.port)]
        first = programs.get(command[0]) or [program(command[0])]
        return [*first, *(self._moved(name, word.replace("$$", "$")) for word in command[1:])]

    def _moved(self, name: str, text: str) -> str:
        if name in WEB and text == "8000":
            return str(self.ports[name])
        ports = {f"{web}:8000": port for web, port in self.ports.items()}
        ports |= {"postgres:5432": self.postgres.port, "redis:6379": self.redis.port}
        ports |= {"127.0.0.1:2019": self.admin, "127.0.0.1:8000": self.ports.get(name, 8000)}
        for address, port in ports.items():
            text = text.replace(address, f"127.0.0.1:{port}")
        proxy = self.services["caddy"]["networks"]["front"]["ipv4_address"]
        whole = {proxy: "127.0.0.1", "0.0.0.0": "127.0.0.1"}
        return (whole | {"/etc/caddy/Caddyfile": str(ROOT / "Caddyfile")}).get(text, text)
