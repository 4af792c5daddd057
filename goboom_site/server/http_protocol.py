"""HTTP/1.1, also for clients that offer to upgrade to HTTP/2."""

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class HttpProtocol(HttpToolsProtocol):
    """Reads with httptools, which is quick, but hands a connection that offers an upgrade to h11.

    httptools drops the body of such a request, as `curl --http2` and Java's client send them.
    """

    def data_received(self, data: bytes) -> None:
        is_first = self.scope is None
        if not (is_first and b"\r\nupgrade:" in data.partition(b"\r\n\r\n")[0].lower()):
            return super().data_received(data)
        self.connections.discard(self)
        other = H11Protocol(self.config, self.server_state, self.app_state)
        other.connection_made(self.transport)
        self.transport.set_protocol(other)
        return other.data_received(data)
