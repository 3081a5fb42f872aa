"""Serves a WSGI application on a socket, with the waitress web server."""

import logging
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

from thumbtally_cli.failure import Failure

THREADS = 40
CONNECTIONS = 500
_LOOPBACK_FOR_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET
    if ":" in host:
        family = socket.AF_INET6
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        # A host name that cannot be resolved gives a negative number, for which the system has no text.
        reason = "No such address"
        if error.errno and error.errno > 0:
            reason = os.strerror(error.errno)
        raise Failure(f"Cannot listen on {host} port {port}: {reason}. Choose another --port or --host.") from error


@contextmanager
def serving(app: WSGIApplication, listener: socket.socket) -> Iterator[str]:
    """Answers requests in background threads until the block ends. Yields the server's URL."""
    # waitress would warn whenever a request has to wait for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    open_sockets: dict[int, Any] = {}
    server: Any = create_server(
        app, open_sockets, sockets=[listener], threads=THREADS, connection_limit=CONNECTIONS, asyncore_use_poll=True
    )
    event_loop = threading.Thread(target=server.run, name="http", daemon=True)
    event_loop.start()
    try:
        yield _url_of(listener)
    finally:
        _stop(server, open_sockets)
        event_loop.join()


def _url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = _LOOPBACK_FOR_WILDCARD.get(host, host)
    if ":" in host:
        return f"http://[{host}]:{port}"
    return f"http://{host}:{port}"


def _stop(server: Any, open_sockets: dict[int, Any]) -> None:
    """Ends the worker threads, then has waitress's event loop close all its sockets, which ends that loop."""
    server.task_dispatcher.shutdown()
    wake_up_sent = threading.Event()

    def close_sockets() -> None:
        # The loop may wake early for another reason. It must not close the pipe that wakes it while we write to it.
        wake_up_sent.wait()
        wasyncore.close_all(open_sockets)

    server.trigger.pull_trigger(close_sockets)
    wake_up_sent.set()
