"""Stands in for Lambda: it calls a function's handler with an event and a context, in the caller's thread."""

import pkgutil
import threading
import time
import uuid
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import Any

from thumbtally_cli.local.template import ACCOUNT, REGION, Function

Event = dict[str, Any]
Invoke = Callable[[str, Event], Any]
"""Takes a function's name in the template and an event, and returns the function's result."""

running_function: ContextVar[str | None] = ContextVar("running_function", default=None)
"""The name of the function that this thread is running. Tests use it to tell which function made an AWS request."""

_import_lock = threading.Lock()


class LambdaContext:
    function_version = "$LATEST"

    def __init__(self, function: Function) -> None:
        self.function_name = function.name
        self.memory_limit_in_mb = function.memory_mb
        self.invoked_function_arn = f"arn:aws:lambda:{REGION}:{ACCOUNT}:function:{function.name}"
        self.aws_request_id = str(uuid.uuid4())
        self._deadline = time.monotonic() + function.timeout_seconds

    def get_remaining_time_in_millis(self) -> int:
        seconds_left = self._deadline - time.monotonic()
        return max(0, int(seconds_left * 1000))


def invoke(function: Function, event: Event) -> Any:
    token = running_function.set(function.name)
    try:
        handler = _import_handler(function.handler)
        return handler(event, LambdaContext(function))
    finally:
        running_function.reset(token)


@cache
def _import_handler(dotted_name: str) -> Any:
    module, _, attribute = dotted_name.rpartition(".")
    # Two threads that import the same modules in different orders could otherwise get a half-initialised module.
    with _import_lock:
        return pkgutil.resolve_name(f"{module}:{attribute}")
