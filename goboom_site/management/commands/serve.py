import signal
import socket
from contextlib import ExitStack, suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError, CommandParser, call_command
from django.db import DatabaseError, connection

from accounts.owner import new_owner_link
from games.links import only_here
from games.live import hub
from goboom_site import addresses, data_folder, embedded
from goboom_site.management.base import PlainCommand, whole_number


class Command(PlainCommand):
    help = "Bring the database up to date and run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices on the network"
        )
        parser.add_argument(
            "--port", type=whole_number(0, 65535), default=8000, help="0 takes any free port"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), ExitStack() as running:
            if connection.vendor == "sqlite":
                running.enter_context(data_folder.claimed(settings.DATA_DIR))
            listener = running.enter_context(addresses.listen(host, port))
            names = addresses.host_names(host)
            settings.ALLOWED_HOSTS += [*names, host, socket.gethostname()]
            settings.SHARED_ORIGIN = f"http://{names[0]}:{listener.getsockname()[1]}"
            owner_link = self.prepare_database()
            if not settings.REDIS_URL:
                running.enter_context(embedded.worker_and_beat())
            server = Server()
            self.greet(settings.SHARED_ORIGIN, owner_link)
            server.run(sockets=[listener])
        self.stdout.write("Go Boom has stopped. Every move is saved.")

    def prepare_database(self) -> str | None:
        try:
            # Past the pool, which would retry for ten seconds and then hide the reason.
            with connection.wrap_database_errors:
                driver = connection.Database  # type: ignore[attr-defined]
                driver.connect(**connection.get_connection_params()).close()
            call_command("migrate", interactive=False, verbosity=0)
            return new_owner_link()
        except DatabaseError as error:
            name, reason = connection.settings_dict["NAME"], str(error).splitlines()[0]
            raise CommandError(f"Cannot use the database {name}: {reason}") from None
        finally:
            connection.close()

    def greet(self, address: str, owner_link: str | None) -> None:
        lines = [f"Go Boom is running at {address}/"]
        if only_here(address):
            lines += ["Only this computer can open it. Add --host 0.0.0.0 to let in others."]
        if owner_link:
            lines += ["The site has no owner yet. This link works once, and makes you the owner:"]
            lines += [f"  {address}{owner_link}"]
        if connection.vendor == "sqlite":
            lines += [f"Accounts and matches are kept in {settings.DATA_DIR}"]
        if settings.REDIS_URL:
            lines += ["REDIS_URL is set, so bots need 'goboom worker' and 'goboom beat' as well."]
        self.stdout.write("\n".join([*lines, "Press Ctrl-C to stop."]))
        self.stdout.flush()


class Server(uvicorn.Server):
    def __init__(self) -> None:
        config = uvicorn.Config(
            "goboom_site.asgi:application",
            lifespan="on",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        config.load()
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to end, and an event stream never would.
        hub.close()
        await super().shutdown(sockets)
