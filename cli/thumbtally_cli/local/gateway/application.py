"""The WSGI application that routes each request, invokes the route's function and returns its response."""

import json
import logging
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug import Request, Response

from thumbtally.errors import Unavailable
from thumbtally_cli.local.functions import Event, Invoke
from thumbtally_cli.local.gateway.cors import is_preflight, set_cors_headers
from thumbtally_cli.local.gateway.payloads import path_of, to_event, to_response
from thumbtally_cli.local.gateway.routes import RouteTable
from thumbtally_cli.local.template import Template

LAMBDA_PAYLOAD_BYTES = 6 * 1024 * 1024

logger = logging.getLogger(__name__)


class Gateway:
    def __init__(self, template: Template, invoke: Invoke) -> None:
        self._routes = RouteTable(template.routes)
        self._cors_settings = template.cors
        self._invoke = invoke

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        response = self._respond(request)
        set_cors_headers(request, response, self._cors_settings)
        return response(environ, start_response)

    def event_for(self, request: Request) -> tuple[str, Event] | None:
        """Returns the name of the request's function and the event for it, or None if no route matches."""
        match = self._routes.find(request.method, path_of(request))
        if match is None:
            return None
        event = to_event(request, match.route, match.path_parameters)
        return match.route.function, event

    def _respond(self, request: Request) -> Response:
        if (request.content_length or 0) > LAMBDA_PAYLOAD_BYTES:
            return _gateway_error(413, "Request Entity Too Large")
        try:
            invocation = self.event_for(request)
        except UnicodeError:
            return _gateway_error(400, "The path, the query and the headers must be UTF-8")

        if invocation is None:
            # API Gateway answers a preflight only if no route matches it. An ANY route would match.
            if is_preflight(request):
                return Response(status=204)
            return _gateway_error(404, "Not Found")

        function, event = invocation
        # The event can be larger than the request, because a binary body is sent in base64.
        if _json_size(event) > LAMBDA_PAYLOAD_BYTES:
            return _gateway_error(413, "Request Entity Too Large")
        return self._call_function(function, event)

    def _call_function(self, function: str, event: Event) -> Response:
        try:
            result = self._invoke(function, event)
            if _json_size(result) > LAMBDA_PAYLOAD_BYTES:
                raise ValueError("The response is larger than Lambda's 6 MB.")
            return to_response(result)
        except Unavailable as error:
            # The local stack writes to the data folder before and after some native routes, and the disk may be full.
            body = json.dumps({"error": str(error), "code": "unavailable"})
            return Response(body, 503, {"Retry-After": "1"}, content_type="application/json")
        except Exception:
            logger.exception("%s failed on %s", function, event["routeKey"])
            return _gateway_error(500, "Internal Server Error")


def _json_size(payload: Any) -> int:
    text = json.dumps(payload, ensure_ascii=False)
    return len(text.encode())


def _gateway_error(status: int, message: str) -> Response:
    """An error in API Gateway's own shape, which differs from that of every function."""
    return Response(json.dumps({"message": message}), status, content_type="application/json")
