"""Intercepts the requests of every boto3 client in this process, so that none reaches AWS.

A DynamoDB request is answered by the local tables, a Lambda invocation by the local functions, and any other request
by moto, the AWS emulator.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple
from unittest.mock import patch

from botocore.awsrequest import AWSResponse
from botocore.handlers import BUILTIN_HANDLERS, disable_signing
from moto.core.botocore_stubber import BotocoreStubber, MockRawResponse

from thumbtally import aws
from thumbtally_cli.local.dynamodb import DynamoDB
from thumbtally_cli.local.functions import Event
from thumbtally_cli.local.template import REGION

# The user's own variables could name a profile, a role or an endpoint, or put moto in another mode.
_IGNORED_VARIABLE_PREFIXES = ("AWS_", "MOTO_", "TEST_SERVER_MODE", "TEST_PROXY_MODE")
ENVIRONMENT = {
    "AWS_ACCESS_KEY_ID": "local",
    "AWS_SECRET_ACCESS_KEY": "local",
    "AWS_REGION": REGION,
    "AWS_DEFAULT_REGION": REGION,
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "AWS_EC2_METADATA_DISABLED": "true",
}

InvokeAsync = Callable[[str, Event], None]


class _Backend(NamedTuple):
    dynamodb: DynamoDB
    invoke_async: InvokeAsync


_backends: list[_Backend] = []
"""Has an entry for each open `emulated` block. The last one answers."""


@contextmanager
def emulated(dynamodb: DynamoDB, variables: dict[str, str], invoke_async: InvokeAsync) -> Iterator[None]:
    """A client that is made inside this block is answered locally. After the block, its requests fail.

    `variables` are set in the environment for the length of the block.
    """
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_IGNORED_VARIABLE_PREFIXES)}
    with ExitStack() as cleanup:
        cleanup.enter_context(patch.dict(os.environ, inherited | variables | ENVIRONMENT, clear=True))
        # A session that boto3 made earlier holds the user's credentials and lacks our event handler.
        cleanup.enter_context(patch("boto3.DEFAULT_SESSION", None))
        if not _backends:
            cleanup.enter_context(_botocore_handler("before-send", _answer))
        _backends.append(_Backend(dynamodb, invoke_async))
        cleanup.callback(_backends.pop)
        yield


@contextmanager
def unsigned() -> Iterator[None]:
    """DynamoDB clients that are made inside this block do not sign requests. That saves time, and nothing checks."""
    with _botocore_handler("choose-signer.dynamodb", disable_signing):
        yield


def client_of(dynamodb: DynamoDB) -> Any:
    """Returns a client of the given tables, in place of the running stack's. Call it inside `emulated`."""

    def answer_from_these_tables(request: Any, event_name: str, **_: Any) -> AWSResponse:
        _event, _service, operation = event_name.split(".")
        status, body = dynamodb.answer(operation, request.body)
        return _response(request, status, {}, body)

    client = aws.client("dynamodb")
    client.meta.events.unregister("before-send", _answer)
    client.meta.events.register("before-send", answer_from_these_tables)
    return client


@contextmanager
def _botocore_handler(event_name: str, handler: Callable[..., Any]) -> Iterator[None]:
    """Every botocore session that is made inside this block registers the handler for the event."""
    BUILTIN_HANDLERS.append((event_name, handler))
    try:
        yield
    finally:
        BUILTIN_HANDLERS.remove((event_name, handler))


def _answer(request: Any, event_name: str, **_: Any) -> AWSResponse:
    """botocore calls this before it sends a request, and uses the returned response instead of sending it."""
    if not _backends:
        raise RuntimeError("This client belongs to a local stack that has stopped.")
    backend = _backends[-1]
    _event, service, operation = event_name.split(".")

    if service == "dynamodb":
        status, body = backend.dynamodb.answer(operation, request.body)
        return _response(request, status, {}, body)

    if service == "lambda" and operation == "Invoke":
        if request.headers.get("X-Amz-Invocation-Type") != b"Event":
            raise RuntimeError("The local stack lets one function call another only asynchronously.")
        # The URL ends in /functions/NAME/invocations.
        function = request.url.split("/")[-2]
        backend.invoke_async(function, json.loads(request.body))
        return _response(request, 202, {}, "")

    moto_response = BotocoreStubber().process_request(request)
    if moto_response is None:
        return _response(request, 404, {}, "")
    return _response(request, *moto_response)


def _response(request: Any, status: int, headers: Any, body: str | bytes) -> AWSResponse:
    return AWSResponse(request.url, status, headers, MockRawResponse(body))
