"""Runs Lambda's asynchronous invocations. Each has a thread of its own, and its caller does not wait for it."""

import logging
import threading
from concurrent.futures import Future, wait

from thumbtally_cli.local.functions import Event, Invoke

logger = logging.getLogger(__name__)


class BackgroundInvocations:
    def __init__(self, invoke: Invoke) -> None:
        self._invoke = invoke
        self._running: set[Future[None]] = set()

    def start(self, function: str, event: Event) -> None:
        invocation: Future[None] = Future()

        def run() -> None:
            try:
                self._invoke(function, event)
            except Exception:
                logger.exception("%s failed", function)
            finally:
                self._running.discard(invocation)
                invocation.set_result(None)

        self._running.add(invocation)
        # The thread is a daemon, so that a webhook's receiver that never answers cannot keep the server from stopping.
        threading.Thread(target=run, name=function, daemon=True).start()

    def finish(self, timeout_seconds: float) -> bool:
        """Waits for the invocations that are running now. Returns False if there were none."""
        running = self._running.copy()
        wait(running, timeout_seconds)
        return bool(running)
