"""uvicorn, set up for many open streams."""

import gc
import socket
import sys
from contextlib import suppress
from ipaddress import ip_network

import uvicorn
from django.conf import settings
from django.urls import reverse

from games.live import hub
from goboom_site.server.http_protocol import HttpProtocol

MOST_FILES = 65536


class Server(uvicorn.Server):
    """Serves the ASGI application, and ends the event streams when it is asked to stop."""

    def __init__(self) -> None:
        proxies = trusted_proxies()
        config = uvicorn.Config(
            "goboom_site.asgi:application",
            lifespan="on",
            http=HttpProtocol,
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            server_header=False,
            # Longer than the proxy's, which would otherwise send a move just as this hangs up.
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
        )
        config.load()
        super().__init__(config)
        _allow_many_files()
        reverse("home")  # which loads every view
        gc.freeze()  # what is loaded by now stays, and searching it would pause every table
        gc.set_threshold(5000)  # above what a request makes and frees again by itself
        # After each query or write, a move waits this long for a busy page to let go of Python.
        sys.setswitchinterval(0.0005)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to end, and an event stream never would.
        hub.close()
        await super().shutdown(sockets)


def trusted_proxies() -> list[str]:
    """Return the networks that are believed about who is asking.

    Unless the settings name any, that is only a tunnel on this machine.
    """
    named: list[str] = settings.TRUSTED_PROXIES
    named = named or (["127.0.0.1", "::1"] if settings.PUBLIC_URL else [])
    # A socket that listens on `::` sees an IPv4 address in this form.
    ipv4 = (one for one in map(ip_network, named) if one.version == 4)
    return named + [f"::ffff:{one.network_address}/{96 + one.prefixlen}" for one in ipv4]


def _allow_many_files() -> None:
    """Raise the limit on open files.

    Each stream is one, and the usual limit is 1,024.
    """
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_FILES if most == resource.RLIM_INFINITY else min(most, MOST_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))
