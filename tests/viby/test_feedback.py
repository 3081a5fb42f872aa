import pytest

from tests.support.tenants import ok, viby_path

ORIGIN = {
    "generationId": "gen-7",
    "attemptId": "try-2",
    "versionId": "ver-3",
    "versionNumber": 3,
    "modelProvider": "acme",
    "modelId": "falcon",
    "framework": "astro",
    "executor": "engine",
    "runtimeAlias": "fast",
    "skills": {"design": ["grids", "colour"]},
}


@pytest.fixture
def alice(tenant):
    tenant.register(**ORIGIN)
    return tenant.on_behalf_of("alice")


def submit(client, rating="positive", message="m1", **fields):
    return client.post(viby_path(message=message), json={"rating": rating, **fields})


def test_a_record_holds_what_was_said_and_where_the_answer_came_from(alice):
    said = {"reasons": ["accurate", "my own"], "comment": "Clear.", "metadata": {"pane": 2}, "idempotencyKey": "k"}
    response = submit(alice, **said)
    assert (response.status_code, response.headers["cache-control"]) == (201, "no-store")
    record = response.json()["feedback"]
    made = {"id": record["id"], "createdAt": record["createdAt"]}
    assert record == {"chatId": "c1", "messageId": "m1", "rating": "positive", **said, **ORIGIN, **made}
    assert ok(alice.get(viby_path())) == {"feedback": [record], "selected": record}


def test_every_field_is_there_with_its_default(tenant, alice):
    tenant.register(message="bare")
    record = ok(submit(alice, "negative", "bare"))["feedback"]
    assert {name: record[name] for name in [*ORIGIN, "reasons", "comment", "metadata", "idempotencyKey"]} == {
        **dict.fromkeys([*ORIGIN, "comment", "idempotencyKey"]),
        **{"generationId": "bare", "attemptId": "bare", "executor": "model", "runtimeAlias": "default"},
        **{"skills": {}, "metadata": {}, "reasons": []},
    }


def test_a_rater_cannot_set_the_attribution(alice):
    assert ok(submit(alice, modelId="forged"))["feedback"]["modelId"] == "falcon"


def test_a_replay_returns_the_original_and_never_moves_the_selection_back(alice):
    first = ok(submit(alice, idempotencyKey="a", comment="Good", metadata={"x": 1, "y": 2}))["feedback"]
    second = ok(submit(alice, "negative", idempotencyKey="b"))["feedback"]
    replay = submit(alice, idempotencyKey="a", comment=" Good ", metadata={"y": 2, "x": 1})
    assert (replay.status_code, replay.json()["feedback"]) == (201, first)
    assert ok(alice.get(viby_path())) == {"feedback": [first, second], "selected": second}


def test_a_key_with_other_input_is_refused_and_changes_nothing(alice):
    first = ok(submit(alice, idempotencyKey="a"))["feedback"]
    refused = submit(alice, "negative", idempotencyKey="a")
    assert (refused.status_code, refused.json()["code"]) == (400, "configuration_error")
    assert ok(alice.get(viby_path()))["feedback"] == [first]


def test_an_empty_key_is_no_key(alice):
    ok(submit(alice, idempotencyKey=""))
    assert ok(submit(alice, "negative", idempotencyKey=""))["feedback"]["idempotencyKey"] is None


def test_history_is_the_callers_own_thumbs(tenant, alice):
    assert ok(alice.get(viby_path())) == {"feedback": [], "selected": None}
    thumb = ok(submit(alice))["feedback"]
    ok(submit(tenant.as_user("bob"), "negative"))
    ok(tenant.vote(7, feedbackType="scale"))
    assert ok(alice.get(viby_path())) == {"feedback": [thumb], "selected": None}


def test_a_users_message_looks_like_one_that_is_not_there(alice):
    assert submit(alice, message="m1-prompt").json() == submit(alice, message="unknown").json()


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("POST", viby_path(), b'{"rating": "up"}', 400, "configuration_error"),
        ("POST", viby_path(), b"{}", 400, "configuration_error"),
        ("POST", viby_path(), b"rating=positive", 400, "configuration_error"),
        ("POST", viby_path(message="m1-prompt"), b'{"rating": "positive"}', 404, "not_found"),
        ("GET", "/api/viby/nothing", None, 404, "not_found"),
        ("DELETE", viby_path(), None, 405, "method_not_allowed"),
        pytest.param("POST", viby_path(), b" " * 1_048_577, 413, "body_too_large", id="too large"),
    ],
)
def test_errors_are_in_vibys_shape(alice, method, path, body, status, code):
    response = alice.request(method, path, content=body)
    assert (response.status_code, response.headers["cache-control"]) == (status, "no-store")
    assert response.json() == {"error": response.json()["error"], "code": code}


def test_credentials_fail_in_vibys_shape(tenant):
    assert submit(tenant.client()).json()["code"] == "unauthorized"
    assert submit(tenant.scoped("messages:write")).json()["code"] == "forbidden"
