"""The lists that `GET /v1/me` can bring along."""

from tests.support.tenants import ok


def test_it_includes_the_first_page_of_each_list_as_its_own_route_gives_it(tenant):
    tenant.define("helpful", kind="binary")
    tenant.load(*({"feedbackId": f"r{n}"} for n in range(100)), {"feedbackType": "latency"})
    tenant.settle()
    me, types, feedback = (ok(tenant.http.get(f"/v1/{path}")) for path in ("me", "types", "feedback?limit=100"))
    assert (len(types["types"]), len(feedback["feedback"]), bool(feedback["nextCursor"])) == (4, 100, True)
    assert ok(tenant.http.get("/v1/me?include=types")) == me | {"types": types}
    assert ok(tenant.http.get("/v1/me?include=types,feedback")) == me | {"types": types, "feedback": feedback}


def test_a_credential_that_may_not_read_gets_no_records_and_only_the_open_types(tenant):
    tenant.define("closed", kind="binary")
    tenant.load({"feedbackType": "latency"})
    tenant.settle()
    for client in tenant.as_user(), tenant.scoped("admin"):
        me = ok(client.get("/v1/me?include=types,feedback"))
        assert "feedback" not in me
        assert [each["name"] for each in me["types"]["types"]] == ["thumbs", "scale"]


def test_an_unknown_list_is_refused_and_an_unknown_parameter_passed_over(tenant):
    assert tenant.http.get("/v1/me?include=keys").status_code == 400
    assert ok(tenant.http.get("/v1/me?_=1")) == ok(tenant.http.get("/v1/me"))
