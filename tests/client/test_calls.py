import inspect
import json
import pickle
import subprocess
import sys
from datetime import date

import httpx
import pytest

from thumbtally.client import ApiError, AsyncClient, Client, ThumbtallyError, Unreachable, connection
from thumbtally.model.limits import BODY_BYTES

RECORD = {"feedbackId": "f", "timestamp": "2026-03-14T12:00:00.000Z", "feedbackType": "thumbs", "value": 0}


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(connection, "sleep", taken.append)
    return taken


def scripted(*answers):
    """A client whose server gives these answers in turn and the last one for ever, and the requests it gets."""
    requests = []

    def answer(request):
        given = answers[min(len(requests), len(answers) - 1)]
        requests.append(request)
        if isinstance(given, Exception):
            raise given
        return given if isinstance(given, httpx.Response) else httpx.Response(200, json=given)

    return Client("http://127.0.0.1/stage/", "sk_test", transport=httpx.MockTransport(answer)), requests


def test_importing_the_client_loads_nothing_of_aws():
    code = "import sys, thumbtally.client; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"httpx", "boto3", "botocore", "moto", "aws_lambda_powertools"} & set(loaded) == {"httpx"}


@pytest.mark.parametrize(
    "write",
    [lambda client: client.rate("c", "m", 0), lambda client: client.create_feedback({"feedbackType": "q", "value": 0})],
)
def test_a_write_keeps_its_identity_across_retries_and_the_next_has_another(write, pauses):
    busy = httpx.Response(503, headers={"Retry-After": "3"})
    client, requests = scripted(httpx.ReadTimeout("lost"), busy, {"feedback": RECORD})
    write(client)
    write(client)
    first, second, third, other = (request.content for request in requests)
    assert first == second == third != other
    assert pauses[1] == 3


def test_a_refusal_carries_the_apis_code_and_is_not_retried():
    client, requests = scripted(httpx.Response(409, json={"error": "Taken.", "code": "conflict"}))
    with pytest.raises(ApiError, match=r"^Taken\.$") as raised:
        client.rate("c", "m", 1)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.status, error.code, len(requests)) == (409, "conflict", 1)


@pytest.mark.parametrize(
    ("answer", "kind", "cause", "calls"),
    [
        (httpx.ConnectError("refused"), Unreachable, "No answer from http://127.0.0.1/stage/: refused", 5),
        (httpx.Response(502, text="<html>"), ApiError, "answered 502 Bad Gateway", 5),
        (httpx.Response(200, text="<html>"), ApiError, "did not answer as Thumbtally does", 1),
    ],
)
def test_whatever_else_answers_is_an_error_that_says_so(answer, kind, cause, calls):
    client, requests = scripted(answer)
    with pytest.raises(kind, match=cause):
        client.analytics()
    assert len(requests) == calls


def test_a_list_goes_on_past_an_empty_page_and_keeps_fields_it_does_not_know():
    client, requests = scripted({"feedback": [], "nextCursor": "a+b"}, {"feedback": [RECORD | {"later": 1}], "more": 1})
    [record] = client.iter_feedback(value="3", from_=date(2026, 3, 1), model_id="x")
    assert (record.value, record.model_extra) == (0, {"later": 1})
    expected = {"value": '"3"', "from": "2026-03-01", "modelId": "x", "limit": "100", "cursor": "a+b"}
    assert dict(requests[1].url.params) == expected


@pytest.mark.parametrize(
    ("count", "text", "sizes"), [(201, "", [100, 100, 1]), (9, "é" * 125_000, [4, 4, 1])], ids=["rows", "bytes"]
)
def test_batches_respect_both_limits(count, text, sizes):
    client, requests = scripted({"imported": 1, "unchanged": 2, "skipped": 0})
    counts = client.import_feedback({"completion": text} for _ in range(count))
    assert [len(json.loads(request.content)["feedback"]) for request in requests] == sizes
    assert max(len(request.content) for request in requests) <= BODY_BYTES
    assert (counts.imported, counts.unchanged) == (3, 6)


def test_an_id_stays_one_part_of_the_path():
    client, requests = scripted({"removed": False})
    client.withdraw("..", "a/b?c")
    assert requests[0].url.raw_path == b"/stage/v1/conversations/%2E%2E/messages/a%2Fb%3Fc/feedback"


@pytest.mark.parametrize(("url", "key"), [("localhost:8080", "sk_a"), ("http://127.0.0.1", "sk_secret\nmore")])
def test_a_bad_address_or_key_is_refused_without_showing_the_key(url, key):
    with pytest.raises(ThumbtallyError) as raised:
        Client(url, key)
    assert "sk_" not in str(raised.value)


@pytest.mark.parametrize("names", ["model_id,entity_name", " modelId, entity_name,", ["model_id", "entityName"]])
def test_fields_to_group_by_are_a_list_or_a_comma_list(names):
    client, requests = scripted({"totals": {"count": 0, "mean": None}, "groups": [], "series": []})
    client.analytics(group_by=names)
    client.get_feedback_breakdown("q", "sum", group_by=names)
    client.get_feedback_time_series("q", "sum", interval="1d", group_by=names)
    assert requests[0].url.params["groupBy"] == "modelId,entityName"
    assert [json.loads(request.content)["groupBy"] for request in requests[1:]] == [["modelId", "entityName"]] * 2


def test_filters_that_are_no_strings_are_spelled_as_the_api_reads_them():
    client, requests = scripted({"feedback": []})
    list(client.iter_feedback(tag=["a,b", "c"], reason=("x",), self_reported=True, min_value=0, max_value=0.5))
    expected = b"tag=a%2Cb&tag=c&reason=x&selfReported=true&minValue=0&maxValue=0.5&limit=100"
    assert requests[0].url.query == expected


def test_a_limit_that_outlasts_the_retries_is_not_waited_for():
    client, requests = scripted(httpx.Response(429, headers={"Retry-After": "7200"}))
    with pytest.raises(ApiError, match="429"):
        client.submit_feedback({"feedback_type": "q", "value": 1})
    assert len(requests) == 1


@pytest.mark.parametrize(
    ("last", "first", "parent"),
    [
        ({}, {}, "stored"),
        ({}, {"id": "b"}, "stored"),
        ({"id": "a"}, {}, "stored"),
        ({"id": "a"}, {"id": "b"}, "left out"),
        ({}, {"parent_id": None}, None),
    ],
)
def test_a_split_history_has_the_parents_that_one_call_would_give(last, first, parent):
    client, requests = scripted({"messages": [{"id": "stored", "sequence": 1}] * 100})
    client.register_messages("c", [{"role": "user", **fields} for fields in [*[{}] * 99, last, first]])
    assert json.loads(requests[1].content)["messages"][0].get("parentId", "left out") == parent


def test_the_async_client_has_every_method_with_the_same_arguments():
    def methods(kind):
        public = (name for name in vars(kind) if not name.startswith("_"))
        return {name: inspect.signature(getattr(kind, name)) for name in public}

    assert methods(AsyncClient) == methods(Client)
    assert list(inspect.signature(scripted({})[0].erase).parameters) == ["user_id"]
    waits = (inspect.iscoroutinefunction, inspect.isasyncgenfunction)
    assert [name for name in methods(Client) if not any(test(getattr(AsyncClient, name)) for test in waits)] == []
