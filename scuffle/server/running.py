"""Runs the application on uvicorn."""

import errno
import logging
import os
import resource
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from events.errors import Refused
from events.stores.archive import Archive
from scuffle.server import problems
from scuffle.server.app import application
from scuffle.server.protocol.routing import Services
from scuffle.server.settings import Settings

_MOST_FILES = 65_536


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise Refused("illegal", f"Port {port} is in use on {host}; choose another with --port") from None
        cause = os.strerror(number) if number > 0 else "this machine has no such name or address"
        raise Refused("illegal", f"Cannot listen on {host!r}, port {port}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer's body waits 40 ms for an ACK
    return listener


def url_of(listener: socket.socket) -> str:
    """An address to share: for every interface, that is the machine's name."""
    host, port = listener.getsockname()[:2]
    host = socket.gethostname() if ip_address(host).is_unspecified else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_private(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def run(listener: socket.socket, archive: Archive, settings: Settings, ready: Callable[[], None]) -> None:
    """Until Ctrl-C or SIGTERM. Requests under way are finished first."""
    _prepare_process()
    services = Services(archive, settings)

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            services.streams.stop()  # uvicorn waits for open responses, and a stream never ends of itself
            await super().shutdown(sockets)

    config = uvicorn.Config(
        application(services),
        interface="asgi3",
        http=_Protocol,
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,  # it would print `?token=`
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=10,
    )
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _prepare_process() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    problems.log.setLevel(logging.INFO)
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # each failed request already says why
    sys.setswitchinterval(0.001)  # a long input in one thread then costs other requests little
    os.environ["PYTHONSAFEPATH"] = "1"  # so that a worker imports nothing from the current folder
    with suppress(ValueError, OSError):  # each stream holds a socket
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


class _Protocol(H11Protocol):
    def send_400_response(self, msg: str) -> None:
        body = problems.body_of(400, "unreadable", "The request is not valid HTTP, or its headers pass 64 KiB")
        head = f"HTTP/1.1 400 Bad Request\r\nContent-Type: {problems.MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n"
        self.transport.write(f"{head}Connection: close\r\n\r\n".encode() + body)
        self.transport.close()
