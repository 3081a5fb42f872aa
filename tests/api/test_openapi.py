"""Requests generated from `/openapi.json` get no 5xx and no answer that it does not describe."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from thumbtally_functions.openapi.handler import native_routes

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 10))
KNOWN = {"conversationId": "c1", "messageId": "m1"}
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def fuzzed(new_tenant):
    tenant = new_tenant()
    tenant.register()
    tenant.vote(reasons=["short"]).raise_for_status()
    yield tenant
    tenant.settle()


@pytest.fixture(scope="module")
def document(stack):
    return schemathesis.openapi.from_wsgi("/openapi.json", stack.app)


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
@pytest.mark.parametrize("route", native_routes(), ids=lambda route: f"{route.method} {route.path}")
@pytest.mark.slow
def test_every_answer_is_described(document, fuzzed, route, mode):
    operation = document[route.path][route.method]
    if mode == schemathesis.GenerationMode.NEGATIVE and not any([operation.body, operation.query, "{" in route.path]):
        mode = schemathesis.GenerationMode.POSITIVE  # nothing in it can be wrong

    @settings(max_examples=EXAMPLES, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(generation_mode=mode))
    def check(case):
        if mode == schemathesis.GenerationMode.POSITIVE and route.path.endswith("/feedback"):
            case.path_parameters = {name: KNOWN[name] for name in case.path_parameters}
        case.call_and_validate(headers={"X-API-Key": fuzzed.key, "X-On-Behalf-Of": "alice"}, checks=CHECKS)

    check()
