"""Converts a request to an event and a function's result to a response, in API Gateway's payload format 2.0."""

import base64
import json
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from werkzeug import Request, Response
from werkzeug.datastructures import Headers

from thumbtally_cli.local.functions import Event
from thumbtally_cli.local.template import ACCOUNT, Route

_TEXT_CONTENT_TYPES = ("text/", "application/json", "application/xml", "application/javascript")


def path_of(request: Request) -> str:
    """Returns the path, percent-decoded once."""
    return _decode_wsgi_text(request.environ["PATH_INFO"])


def to_event(request: Request, route: Route, path_parameters: dict[str, str]) -> Event:
    route_key = f"{route.method} {route.path}"
    headers = {name.lower(): _decode_wsgi_text(value) for name, value in request.headers}
    headers["x-forwarded-for"] = request.remote_addr or ""
    headers["x-forwarded-proto"] = request.scheme
    cookie_header = headers.pop("cookie", "")

    event: Event = {
        "version": "2.0",
        "routeKey": route_key,
        "rawPath": path_of(request),
        "rawQueryString": request.query_string.decode(),
        "headers": headers,
        "requestContext": _request_context(request, route_key, headers),
        **_body_fields(request),
    }
    # API Gateway leaves these three fields out when they would be empty.
    if cookie_header:
        event["cookies"] = cookie_header.split("; ")
    if request.args:
        event["queryStringParameters"] = {name: ",".join(values) for name, values in request.args.lists()}
    if path_parameters:
        event["pathParameters"] = path_parameters
    return event


def to_response(result: Any) -> Response:
    if not isinstance(result, dict) or "statusCode" not in result:
        # API Gateway sends any other result as the JSON body of a 200.
        return Response(json.dumps(result), content_type="application/json")

    headers = Headers(result.get("headers"))
    for cookie in result.get("cookies") or []:
        headers.add("Set-Cookie", cookie)
    body = result.get("body") or ""
    if result.get("isBase64Encoded"):
        body = base64.b64decode(body)
    return Response(body, result["statusCode"], headers)


def _decode_wsgi_text(text: str) -> str:
    """WSGI gives the bytes of a path or a header as Latin-1 text, whereas API Gateway reads them as UTF-8."""
    return text.encode("latin-1").decode()


def _request_context(request: Request, route_key: str, headers: dict[str, str]) -> dict[str, Any]:
    now = datetime.now(UTC)
    return {
        "accountId": ACCOUNT,
        "apiId": "local",
        "domainName": request.host,
        "domainPrefix": request.host.partition(".")[0],
        "http": {
            "method": request.method,
            "path": path_of(request),
            "protocol": "HTTP/1.1",
            "sourceIp": headers["x-forwarded-for"],
            "userAgent": headers.get("user-agent", ""),
        },
        "requestId": str(uuid.uuid4()),
        "routeKey": route_key,
        "stage": "$default",
        "time": now.strftime("%d/%b/%Y:%H:%M:%S %z"),
        "timeEpoch": int(now.timestamp() * 1000),
    }


def _body_fields(request: Request) -> dict[str, Any]:
    body = request.get_data()
    if not body:
        return {"isBase64Encoded": False}
    if request.mimetype.startswith(_TEXT_CONTENT_TYPES):
        # A body that is not UTF-8 is passed on as bytes, so that the function refuses it in its own API's shape.
        with suppress(UnicodeDecodeError):
            return {"body": body.decode(), "isBase64Encoded": False}
    return {"body": base64.b64encode(body).decode(), "isBase64Encoded": True}
