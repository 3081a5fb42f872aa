"""Oversized input is refused with little work, and long input that is within the limits is still taken.

The time that a refusal takes is in the benchmark.
"""

import gc
import json
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from tests.support.tenants import MASTRA, TRAVILA, feedback_path, ok, viby_path
from thumbtally.http import request
from thumbtally.model.limits import JSON_LEVELS, Metadata, Model
from thumbtally.model.records import Rating
from thumbtally.schemas.messages import RegistrationRequest
from thumbtally.schemas.records import DeletionRequest, ImportRequest
from thumbtally_functions.mastra.filters import Filters as MastraFilters

THUMB = {"feedbackType": "thumbs", "value": 1}
REASONS = {
    "native": (feedback_path(), lambda reasons: THUMB | {"reasons": reasons}),
    "viby": (viby_path(), lambda reasons: {"rating": "positive", "reasons": reasons}),
    "mastra": (MASTRA, lambda reasons: {"feedback": THUMB | {"reasons": reasons}}),
    "import": ("/v1/import", lambda reasons: {"feedback": [THUMB | {"timestamp": "2026-08-05", "reasons": reasons}]}),
}


@pytest.fixture
def alice(tenant):
    tenant.register()
    return tenant.on_behalf_of("alice")


class Whole(Model):
    metadata: Metadata | None = None


@pytest.mark.parametrize(
    ("model", "fields"),
    [
        (Rating, THUMB | {"reasons": [1] * 5000}),
        (Rating, THUMB | {"metadata": dict.fromkeys(map(str, range(50_000)))}),
        (ImportRequest, {"feedback": [1] * 5000}),
        (ImportRequest, {"feedback": [{"tags": [1] * 5000}] * 100}),
        (DeletionRequest, {"feedbackIds": [1] * 5000}),
        (RegistrationRequest, {"messages": [{"role": "user", "content": [1] * 5000}] * 100}),
        (RegistrationRequest, {"messages": [], "members": [1] * 5000, "tools": [1] * 5000}),
        (MastraFilters, {"feedbackType": [1] * 5000, "tags": [1] * 5000}),
    ],
)
def test_a_long_list_of_bad_items_makes_few_errors(model, fields):
    with pytest.raises(ValidationError) as raised:
        model.model_validate(fields)
    assert raised.value.error_count() <= 5


def test_of_many_unknown_fields_five_are_named(alice):
    answer = alice.post(feedback_path(), json=THUMB | {f"x{n}": 1 for n in range(5000)})
    assert answer.json()["error"] == "; ".join(f"x{n}: is unknown" for n in range(5))


def test_a_refused_body_is_freed(alice, monkeypatch):
    class Body(dict):
        """A plain dict takes no weak reference."""

    bodies, parse = [], request.json_object

    def watched(raw):
        bodies.append(weakref.ref(body := Body(parse(raw))))
        return body

    monkeypatch.setattr(request, "json_object", watched)
    assert alice.post(feedback_path(), json=THUMB | {"value": [1]}).status_code == 400
    gc.collect()
    assert [body() for body in bodies] == [None]


@pytest.mark.parametrize("way", REASONS)
def test_up_to_a_hundred_reasons_are_taken_if_they_come_down_to_ten(tenant, alice, way):
    path, body = REASONS[way]
    labels = list("jihgfedcba")
    many = [" " * turn + label for turn in range(10) for label in labels]
    for reasons, message in [([*many, "a"], "at most 100"), ([*labels, "k"], "at most 10 "), (["a", 1], "string")]:
        refused = alice.post(path, json=body(reasons))
        assert (refused.status_code, "reasons" in refused.text, message in refused.text) == (400, True, True)
    ok(alice.post(path, json=body(many)))
    assert [record["reasons"] for record in tenant.live()] == [labels]


def test_travila_takes_up_to_a_thousand_parts(tenant, alice):
    def send(parts):
        return alice.post(f"{TRAVILA}/send-message", json={"conversationKey": "c1", "userMessage": {"content": parts}})

    few = [{"content": "a", "type": "CONTENT_PART_TYPE_TEXT"}, {}, {"content": None, "type": ""}, {"other": 1}]
    for bad in (1, None, {"content": 0}, {"content": False}, {"type": "IMAGE"}, {"type": []}):
        assert send([*few, bad]).status_code == 400
    assert "at most 1000" in send([*few * 250, {}]).json()["message"]
    ok(send(few * 250))
    stored = ok(tenant.http.get("/v1/conversations/c1/messages"))["messages"][-1]
    assert stored["content"] == "\n".join(["a", "", "", ""] * 250)


_TEXTS = st.text('[]{}"\\,a', max_size=6)


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.booleans(), _TEXTS, _TEXTS), min_size=JSON_LEVELS - 3, max_size=JSON_LEVELS + 1))
def test_brackets_and_quotes_in_text_are_no_levels(levels):
    inner = []
    for is_list, key, text in levels:
        inner = [text, {}, inner, key] if is_list else {"-" + key: text, key: inner}
    try:
        Whole(metadata={"a": inner})
    except ValidationError as error:
        assert (len(levels) + 2 > JSON_LEVELS, "levels deep" in str(error)) == (True, True)  # noqa: PT017
    else:
        assert len(levels) + 2 <= JSON_LEVELS


def test_metadata_of_floats_fits_by_its_usual_spelling():
    document = {"a": [0.00001] * 10_000, "NaN": "Infinity"}
    assert len(json.dumps(document, separators=(",", ":"))) < 64_000
    assert Whole(metadata=document).metadata == document
