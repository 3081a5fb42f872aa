"""The gateway sends the events that API Gateway sends."""

import base64
from dataclasses import replace

import httpx
import pytest

from tests.support.wsgi import http_client
from thumbtally import telemetry
from thumbtally_cli.local.gateway.application import Gateway
from thumbtally_cli.local.server import listen, serving
from thumbtally_cli.local.template import Route, read_template

TEMPLATE = read_template()


def echo(function, event):
    return {"function": function, **event}


def client(invoke=echo, template=TEMPLATE):
    return http_client(Gateway(template, invoke))


CATCH_ALLS = [Route(method, "/{proxy+}", "Fallback") for method in ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")]
ROUTES = [
    *CATCH_ALLS,
    Route("GET", "/feedback", "Reading"),
    Route("POST", "/feedback", "Writing"),
    Route("GET", "/feedback/{id+}", "Reading"),
    Route("GET", "/feedback/{id}", "Reading"),
    Route("GET", "/feedback/totals", "Reading"),
    Route("PUT", "/feedback/{id+}", "Writing"),
    Route("PATCH", "/feedback/{id}/status", "Writing"),
    Route("GET", "/{tenant}/about", "Reading"),
    Route("ANY", "/keys", "Keys"),
    Route("GET", "/keys", "Reading"),
]


@pytest.mark.parametrize("routes", [ROUTES, ROUTES[::-1]])
@pytest.mark.parametrize(
    ("request_line", "function", "route", "parameters"),
    [
        ("GET /feedback", "Reading", "GET /feedback", None),
        ("POST /feedback", "Writing", "POST /feedback", None),
        ("DELETE /feedback", "Fallback", "DELETE /{proxy+}", {"proxy": "feedback"}),
        ("HEAD /feedback", "Fallback", "HEAD /{proxy+}", {"proxy": "feedback"}),
        ("GET /feedback/totals", "Reading", "GET /feedback/totals", None),
        ("GET /feedback/a", "Reading", "GET /feedback/{id}", {"id": "a"}),
        ("GET /feedback/a//b%0A", "Reading", "GET /feedback/{id+}", {"id": "a//b\n"}),
        ("GET /feedback/", "Fallback", "GET /{proxy+}", {"proxy": "feedback/"}),
        ("PUT /feedback/totals", "Writing", "PUT /feedback/{id+}", {"id": "totals"}),
        ("PATCH /feedback/a/status", "Writing", "PATCH /feedback/{id}/status", {"id": "a"}),
        ("PATCH /feedback/a%2Fb/status", "Fallback", "PATCH /{proxy+}", {"proxy": "feedback/a/b/status"}),
        ("GET /feedback/about", "Reading", "GET /feedback/{id}", {"id": "about"}),
        ("GET /acme/about", "Reading", "GET /{tenant}/about", {"tenant": "acme"}),
        ("GET /keys", "Reading", "GET /keys", None),
        ("PUT /keys", "Keys", "ANY /keys", None),
    ],
)
def test_the_most_specific_route_of_the_method_wins(routes, request_line, function, route, parameters):
    seen = []

    def note(function, event):
        seen.append((function, event["routeKey"], event.get("pathParameters")))

    client(note, replace(TEMPLATE, routes=routes)).request(*request_line.split())
    assert seen == [(function, route, parameters)]


def test_the_gateway_answers_a_preflight_that_no_route_takes():
    http = client(lambda *_: 1 / 0, replace(TEMPLATE, routes=ROUTES))
    asked = {"Origin": "https://a.example", "Access-Control-Request-Method": "PUT"}
    preflight = http.options("/feedback/a/b", headers=asked)
    assert (preflight.status_code, preflight.headers["access-control-allow-origin"]) == (204, "*")
    assert "PUT" in preflight.headers["access-control-allow-methods"]
    assert http.options("/feedback/a/b").status_code == 404


def test_a_request_becomes_the_same_event_with_and_without_a_socket():
    request = {"url": "/v1/erasures/%E6%97%A5%2541?a=1&a=2&b=%C3%A9", "headers": {"X-On-Behalf-Of": "alice"}}
    with serving(Gateway(TEMPLATE, echo), listen("127.0.0.1", 0)) as url, httpx.Client(base_url=url) as live:
        events = [live.get(**request).json(), client().get(**request).json()]
        assert live.get("/health", headers={"X-User": "josé".encode()}).json()["headers"]["x-user"] == "josé"
        assert live.get("/health", headers={"X-User": "josé".encode("latin-1")}).status_code == 400
    for event in events:
        assert event["rawPath"] == "/v1/erasures/日%41"
        assert event["pathParameters"] == {"erasureId": "日%41"}
        assert event["rawQueryString"] == "a=1&a=2&b=%C3%A9"
        assert event["queryStringParameters"] == {"a": "1,2", "b": "é"}
        assert event["headers"]["x-on-behalf-of"] == "alice"


@pytest.mark.parametrize(
    ("content_type", "body", "encoded"),
    [
        ("application/json; charset=utf-8", "é".encode(), False),
        ("application/x-www-form-urlencoded", b"{}", True),
        ("application/json", b"\xff", True),
    ],
)
def test_a_body_arrives_whole(content_type, body, encoded):
    event = client().post("/v1/tokens", content=body, headers={"Content-Type": content_type}).json()
    assert event["isBase64Encoded"] is encoded
    assert (base64.b64decode(event["body"]) if encoded else event["body"].encode()) == body


def test_lambdas_six_megabytes_bound_the_request_and_the_answer():
    assert client().post("/v1/import", content=b"x" * 5_000_000).status_code == 413  # 6.7 MB in base64
    assert client(lambda *_: {"statusCode": 200, "body": "x" * 6_300_000}).get("/health").status_code == 500


def test_a_crash_is_the_gateways_500_and_is_logged(caplog):
    response = client(lambda *_: 1 / 0).get("/health")
    assert (response.status_code, response.json()) == (500, {"message": "Internal Server Error"})
    assert "ZeroDivisionError" in caplog.text


def test_cors_headers_are_the_gateways_and_only_for_allowed_origins():
    narrowed = read_template({"AllowedOrigins": "https://a.example,https://b.example"})
    http = client(lambda *_: {"statusCode": 204, "headers": {"Access-Control-Allow-Origin": "*"}}, narrowed)
    preflight = http.options("/", headers={"Origin": "https://b.example", "Access-Control-Request-Method": "GET"})
    assert preflight.status_code == 204
    assert preflight.headers["access-control-allow-origin"] == "https://b.example"
    assert "x-api-key" in preflight.headers["access-control-allow-headers"]
    assert "access-control-allow-origin" not in http.get("/health", headers={"Origin": "https://c.example"}).headers


def test_metrics_stay_off_the_terminal_however_many(stack, capsys):
    for _ in range(250):
        telemetry.count(Votes=1)
    assert capsys.readouterr().out == ""
