import io
import json

from tests.support.faults import intercepted
from tests.support.tenants import ok
from thumbtally import telemetry

PRIVATE = "private-words"


def test_logs_name_route_tenant_and_status_and_never_a_users_text(tenant, monkeypatch):
    def failing(call, operation, params):
        if operation == "TransactWriteItems":
            raise ValueError(params)
        return call(operation, params)

    tenant.register(PRIVATE, [PRIVATE], content=PRIVATE)
    monkeypatch.setattr(telemetry.logger.registered_handler, "stream", logged := io.StringIO())
    vote, level = {"user": PRIVATE, "conversation": PRIVATE, "comment": PRIVATE}, telemetry.logger.log_level
    telemetry.logger.setLevel("INFO")
    try:
        with tenant.stack.paused():
            ok(tenant.vote(**vote))
            tenant.vote(PRIVATE, **vote)
            with intercepted(failing):
                assert PRIVATE not in tenant.vote(**vote).text
    finally:
        telemetry.logger.setLevel(level)

    lines = [json.loads(line) for line in logged.getvalue().splitlines()]
    assert [line.get("status") or line["error"] for line in lines] == [201, 400, "ValueError", 500]
    assert all(line["tenant"] == tenant.name and line["route"].startswith("POST /v1/") for line in lines)
    assert PRIVATE not in logged.getvalue()
