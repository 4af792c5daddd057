"""Where `goboom serve` listens, and the names under which browsers reach it."""

import errno
import socket
from ipaddress import ip_address

import ifaddr
from django.core.management import CommandError

EVERYWHERE = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket, or raise CommandError with the reason."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error}"
        raise CommandError(message) from None
    # Connections inherit this. Without it each small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def host_names(host: str) -> list[str]:
    """Return the hosts to put in an address, the most useful first."""
    if host not in EVERYWHERE:
        return [f"[{host}]" if ":" in host else host]
    found = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [text for text in found if not ip_address(text).is_link_local]
    # Home routers hand out 192.168 or 10; containers and virtual machines tend to take 172.
    return sorted(
        usable or ["127.0.0.1"],
        key=lambda text: (
            [not text.startswith(start) for start in ("192.168.", "10.")]
            + [ip_address(text).is_loopback]
        ),
    )
