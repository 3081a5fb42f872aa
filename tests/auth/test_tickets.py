"""Which tickets the server takes, and what their holders can do."""

import asyncio
import base64
import hmac
import json
from dataclasses import replace

import pytest

from tests.support.chats import Chat
from tests.support.tenants import feedback_path, ok, signer
from thumbtally.client import AsyncClient
from thumbtally.errors import ThumbtallyError
from thumbtally.model.api_keys import hash_secret, key_id_of
from thumbtally.model.instants import DAY
from thumbtally.model.permissions import ALL_SCOPES, Scope
from thumbtally.model.tickets import Ticket

UP = {"feedbackType": "thumbs", "value": 1}
SELECTIONS = "/v1/conversations/c1/feedback"


def claims_of(ticket):
    return json.loads(base64.urlsafe_b64decode(ticket.split(".")[1] + "=="))


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def with_claims(ticket, **changes):
    prefix, _, signature = ticket.split(".")
    return f"{prefix}.{encoded(json.dumps(claims_of(ticket) | changes).encode())}.{signature}"


def resigned(ticket, secret_hash, **changes):
    return Ticket.model_validate(claims_of(ticket) | changes).signed(secret_hash)


def vote_with(tenant, ticket):
    return tenant.client({"Authorization": f"Bearer {ticket}"}).post(feedback_path(), json=UP)


def assert_refused(tenant, ticket, cause="altered"):
    response = vote_with(tenant, ticket)
    assert (response.status_code, response.json()["code"]) == (401, "unauthorized")
    assert cause in response.json()["error"]
    assert tenant.http.get("/v1/conversations/c1/messages").status_code == 404


def test_a_ticket_holds_ids_and_times_and_neither_the_secret_nor_its_hash(tenant):
    ticket = tenant.ticket()
    claims = claims_of(ticket)
    made_at = claims.pop("at")
    expires = made_at // 1000 + 30 * 86400
    assert claims == {"k": key_id_of(tenant.key), "c": "c1", "m": "m1", "u": "alice", "exp": expires}
    assert abs(made_at - tenant.stack.services.clock()) < 60_000
    assert hash_secret(tenant.key) not in ticket


def test_a_ticket_signed_as_the_docs_describe_is_taken(tenant):
    secret_hash = hash_secret(tenant.key)
    now = tenant.stack.services.clock()
    claims = {"k": f"key_{secret_hash[:20]}", "c": "c1", "m": "m1", "u": "zoë", "at": now, "exp": now // 1000 + 600}
    unsigned = "tk1." + encoded(json.dumps(claims).encode())
    signing_key = hmac.digest(secret_hash.encode(), b"thumbtally ticket", "sha256")
    ticket = f"{unsigned}.{encoded(hmac.digest(signing_key, unsigned.encode(), 'sha256'))}"
    assert ok(vote_with(tenant, ticket))["feedback"]["feedbackUserId"] == "zoë"


def test_the_async_client_signs_without_being_awaited(tenant):
    client = AsyncClient("http://127.0.0.1", tenant.key)
    assert vote_with(tenant, client.ticket("c1", "m1", "alice")).status_code == 201
    asyncio.run(client.close())


@pytest.mark.parametrize(
    "change",
    [{"c": "c2"}, {"m": "m2"}, {"u": "bob"}, {"at": 1}, {"exp": 2**40}, {"k": "key_0"}, {"m": ["m1"]}],
    ids=str,
)
def test_an_altered_ticket_is_refused(tenant, change):
    assert_refused(tenant, with_claims(tenant.ticket(), **change))


def test_a_malformed_ticket_is_refused(tenant):
    ticket = tenant.ticket()
    prefix, payload, signature = ticket.split(".")
    other_ending = "B" if ticket.endswith("A") else "A"
    payloads = ["A", encoded(b"\xff\xfe"), encoded(b"[]"), encoded(b"[" * 2000), "A" * 5000]
    malformed = [f"{prefix}.{each}.{signature}" for each in payloads]
    malformed += ["tk1.", f"{prefix}.{payload}", f"{prefix}.{payload}.", ticket[:-1] + other_ending, ticket + ".x"]
    for text in malformed:
        assert_refused(tenant, text)


def test_another_tenants_key_signs_nothing_for_this_one(tenant, new_tenant):
    other = new_tenant()
    assert_refused(tenant, resigned(other.ticket(), hash_secret(other.key), k=key_id_of(tenant.key)))

    tenant.register()
    ok(vote_with(tenant, other.ticket()))
    assert (len(tenant.live()), len(other.live())) == (0, 1)


def test_a_ticket_lasts_as_long_as_it_says_and_at_most_400_days(tenant, monkeypatch):
    ticket = tenant.ticket(ttl_seconds=400 * 86400)
    expires = claims_of(ticket)["exp"]
    assert_refused(tenant, resigned(ticket, hash_secret(tenant.key), exp=expires + 2 * DAY // 1000), "400 days")

    monkeypatch.setattr(tenant.stack.services.authenticator, "_clock", lambda: expires * 1000)
    assert_refused(tenant, ticket, "expired")
    monkeypatch.setattr(tenant.stack.services.authenticator, "_clock", lambda: expires * 1000 - 1)
    assert vote_with(tenant, ticket).status_code == 201


def test_a_ticket_needs_a_live_key_that_may_register_messages(tenant):
    keys = tenant.stack.services.keys
    _, weak = keys.create(tenant.name, ALL_SCOPES - {Scope.MESSAGES_WRITE})
    assert_refused(tenant, signer(weak).ticket("c1", "m1", "alice"), "messages:write")

    key, secret = keys.create(tenant.name, {Scope.MESSAGES_WRITE})
    ticket = signer(secret).ticket("c1", "m1", "alice")
    ok(tenant.client({"Authorization": f"Bearer {ticket}"}).get(feedback_path()))
    ok(tenant.http.delete(f"/v1/keys/{key.key_id}"))
    tenant.stack.services.authenticator.forget_keys()
    assert_refused(tenant, ticket, "revoked")


def test_a_key_without_a_secret_signs_nothing(tenant):
    keys = tenant.stack.services.keys
    key, _ = keys.create(tenant.name)
    keys.store.transact(lambda items: items.put(replace(items.get(key.key_id), secret_hash="")))
    assert_refused(tenant, resigned(tenant.ticket(), "", k=key.key_id))


@pytest.mark.parametrize(
    ("arguments", "ttl_seconds", "cause"),
    [
        (("a/b", "m1", "alice"), None, "conversationId"),
        (("c1", "..", "alice"), None, "messageId"),
        (("c1", "m1", ""), None, "userId"),
        (("c1", "m1", 7), None, "userId"),
        (("c1", "m1", "\ud800"), None, "userId"),
        (("c1", "m1", "alice"), 0, "ttlSeconds"),
        (("c1", "m1", "alice"), 400 * 86400 + 1, "ttlSeconds"),
    ],
)
def test_the_client_refuses_to_sign_what_the_server_would_refuse(arguments, ttl_seconds, cause):
    with pytest.raises(ThumbtallyError, match=cause):
        signer("sk_any").ticket(*arguments, ttl_seconds=ttl_seconds)


def test_only_a_client_with_a_secret_key_signs(tenant, monkeypatch):
    monkeypatch.delenv("THUMBTALLY_KEY", raising=False)
    for key, cause in [(None, "no key"), (tenant.token(), "Only a secret key"), (tenant.ticket(), "Only a secret key")]:
        with pytest.raises(ThumbtallyError, match=cause):
            signer(key).ticket("c1", "m1", "alice")


def test_the_longest_ids_fit_in_a_ticket(tenant):
    name = "x" * 200
    holder = tenant.with_ticket("\x01" * 200, name, name)
    assert holder.post(feedback_path(name, name), json=UP).status_code == 201


def test_a_holder_rates_reads_back_and_withdraws_as_its_user(tenant):
    tenant.register(modelId="small")
    holder = tenant.with_ticket()
    body = UP | {"comment": "Good", "idempotencyKey": "click"}
    responses = [holder.post(feedback_path(), json=body, headers={"X-On-Behalf-Of": "bob"}) for _ in range(2)]
    assert [response.status_code for response in responses] == [201, 200]
    [record] = tenant.live()
    assert (record["feedbackUserId"], record["feedbackSource"], record["modelId"]) == ("alice", "user", "small")
    assert ok(holder.get(feedback_path())) == {"feedback": [record], "selected": record}
    assert ok(holder.delete(feedback_path())) == {"removed": True}
    assert tenant.live() == []


def test_only_a_vote_registers_anything(tenant):
    holder = tenant.with_ticket()
    assert ok(holder.get(feedback_path())) == {"feedback": [], "selected": None}
    assert ok(holder.get(SELECTIONS)) == {"feedback": []}
    assert ok(holder.delete(feedback_path())) == {"removed": False}
    assert holder.post(feedback_path(), json={"feedbackType": "made-up", "value": 1}).status_code == 400
    assert holder.post(feedback_path(), json=UP | {"feedbackSource": "reviewer"}).status_code == 403
    assert tenant.http.get("/v1/conversations/c1/messages").status_code == 404


def test_a_holder_adds_only_its_answer_and_one_selection_for_each_type(tenant):
    tenant.define("helpful", kind="binary", openToUsers=True)
    tenant.define("rubric", kind="binary")
    holder = tenant.with_ticket()
    for value in (1, 0, 1):
        for name in ("thumbs", "helpful"):
            ok(holder.post(feedback_path(), json={"feedbackType": name, "value": value}))
        assert holder.post(feedback_path(), json={"feedbackType": "rubric", "value": value}).status_code == 403
    for path in (feedback_path("c1", "m2"), feedback_path("c2", "m1")):
        assert holder.post(path, json=UP).status_code == 404

    assert sorted(record["feedbackType"] for record in tenant.live()) == ["helpful", "thumbs"]
    assert Chat(tenant).stored("id", "role", "content") == [("m1", "assistant", None)]
    assert tenant.http.get("/v1/conversations/c2/messages").status_code == 404
    listed = [each["name"] for each in ok(holder.get("/v1/types"))["types"]]
    assert "helpful" in listed
    assert "rubric" not in listed


def test_a_ticket_for_a_prompt_makes_no_member(tenant):
    tenant.register(members=["bob"])
    response = tenant.with_ticket(message="m1-prompt").post(feedback_path(message="m1-prompt"), json=UP)
    assert (response.status_code, response.json()["code"]) == (400, "not_ratable")
    assert tenant.vote().status_code == 404


def test_a_holder_reads_only_the_values_of_its_users_other_selections(tenant):
    tenant.define("tone", kind="category", categories=["rude", "kind"], openToUsers=True)
    tenant.register()
    tenant.register(message="m2", modelId="private")
    own = ok(tenant.vote(comment="Mine"))["feedback"]
    ok(tenant.vote(user="bob", message="m2"))
    ok(
        tenant.vote(
            0, message="m2", comment="private", correction="private", reasons=["private"], metadata={"private": 1}
        )
    )
    on_m2 = {"conversationId": "c1", "messageId": "m2", "feedbackUserId": "alice", "feedbackSource": "user"}
    tenant.load(on_m2 | {"feedbackType": "note", "value": "private"})
    ok(tenant.vote("rude", message="m2", feedbackType="tone"))

    holder = tenant.with_ticket()
    responses = [
        holder.get(SELECTIONS, params=query) for query in ({}, {"feedbackType": "note"}, {"feedbackType": "tone"})
    ]
    values = [[(each["messageId"], each["value"]) for each in ok(response)["feedback"]] for response in responses]
    assert values == [[("m1", 1), ("m2", 0)], [("m2", "")], [("m2", "rude")]]
    assert responses[0].json()["feedback"][0] == own
    assert not any("private" in response.text for response in responses)


def statuses_on_every_route(holder):
    requests = [("POST", feedback_path()), ("GET", feedback_path()), ("DELETE", feedback_path()), ("GET", SELECTIONS)]
    return {holder.request(method, path, json=UP).status_code for method, path in requests}


@pytest.mark.parametrize("is_registered", [True, False])
def test_an_erasure_ends_the_users_earlier_tickets_only(tenant, is_registered):
    if is_registered:
        tenant.register()
    before = tenant.with_ticket()
    others = tenant.with_ticket("bob")
    Chat(tenant).erase("alice")
    assert statuses_on_every_route(before) == {404}
    assert tenant.live() == []
    assert statuses_on_every_route(others) == {200, 201}
    assert statuses_on_every_route(tenant.with_ticket()) == {200, 201}


def test_a_deleted_conversation_does_not_come_back(tenant):
    tenant.register()
    holder = tenant.with_ticket()
    ok(tenant.http.delete("/v1/conversations/c1"))
    assert statuses_on_every_route(holder) == {404}
    tenant.settle()
    assert statuses_on_every_route(holder) == statuses_on_every_route(tenant.with_ticket()) == {404}
    assert tenant.live() == []
