"""A vote with a ticket that arrives before its answer is recorded."""

import pytest

from tests.support.chats import CALL, Chat, answer, system, user
from tests.support.tenants import TRAVILA, feedback_path, ok

EARLIER = "2026-08-05T12:00:00Z"
ANSWER = answer("Four", id="m1", modelId="small")
RECORDINGS = {
    "a history without ids": [[system("Be brief"), user("2 + 2?", userId="ann"), ANSWER | {"createdAt": EARLIER}]],
    "ids alone": [[user("2 + 2?", id="q"), ANSWER]],
    "the prompt by itself": [[user("2 + 2?", id="q")], [ANSWER]],
    "no prompt": [[ANSWER | {"createdAt": EARLIER, "userId": "bob", "traceId": "t"}]],
    "a system prompt and no other": [[user("Hi"), answer("Hello")], [system("Be brief", id="s"), ANSWER]],
    "the host's own sequences": [
        [user("2 + 2?", id="q", sequence=1), ANSWER | {"sequence": 2}],
        [user("Sure?", id="r")],
    ],
    "streaming": [[user("2 + 2?"), answer(id="m1")], [answer("Fo", id="m1")], [ANSWER]],
    "tool steps": [[user("Where?"), answer(toolCalls=[CALL]), {"role": "tool", "content": "Peru"}, ANSWER]],
    "a regeneration": [[user("2 + 2?", id="q"), answer("Five", id="m0")], [ANSWER | {"parentId": "q"}]],
    "after the next turn": [
        [user("2 + 2?"), answer("Four"), user("Sure?"), answer("Yes", id="m2")],
        [user("2 + 2?"), ANSWER],
    ],
}


def vote(tenant, user_id="alice", message="m1", **fields):
    body = {"feedbackType": "thumbs", "value": 1, **fields}
    return ok(tenant.with_ticket(user_id, message=message).post(feedback_path(message=message), json=body))["feedback"]


def test_a_first_vote_registers_the_conversation_the_member_and_the_answer(tenant):
    vote(tenant)
    chat = Chat(tenant)
    assert chat.stored("id", "role", "content", "userId") == [("m1", "assistant", None, "alice")]
    assert [(record["modelId"], record["userId"]) for record in tenant.live()] == [(None, "alice")]
    assert chat.answers() == {None: 1}
    assert ok(tenant.as_user().get(feedback_path()))["selected"]["value"] == 1


def test_a_first_vote_on_a_registered_answer_adds_only_its_member(tenant):
    tenant.register(members=["bob"], modelId="small")
    before = Chat(tenant).page()
    assert vote(tenant)["modelId"] == "small"
    assert Chat(tenant).page() == before


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_late_recording_is_stored_as_if_it_had_come_first(new_tenant, name):
    def outcome(votes_first):
        tenant = new_tenant()
        chat = Chat(tenant)
        if votes_first:
            vote(tenant, comment="Right")
        for messages in RECORDINGS[name]:
            chat.send(*messages)
        if not votes_first:
            vote(tenant, comment="Right")
        [record] = tenant.live()
        return {
            "tree": chat.tree(),
            "messages": chat.stored("sequence", "role", "userId", "modelId"),
            "vote": [record[field] for field in ("modelId", "userId", "traceId", "comment")],
            "answers": chat.answers(),
            "in August": chat.answers(to="2026-09-01"),
        }

    late = outcome(votes_first=True)
    assert late == outcome(votes_first=False)
    assert late["vote"][0] == "small"


def test_answers_that_are_never_recorded_leave_the_rest_of_the_chat_alone(tenant):
    chat = Chat(tenant)
    chat.send(user("One", id="q1"))
    for message in ("lost", "lost-too"):
        vote(tenant, message=message)
    chat.send(user("Two", id="q2"), answer("Fine", id="a2"))
    assert chat.stored("id", "parentId") == [
        ("q1", None),
        ("q2", "q1"),
        ("a2", "q2"),
        ("lost", None),
        ("lost-too", None),
    ]


def test_a_waiting_answer_is_read_like_any_other(tenant):
    vote(tenant, comment="Mine")
    state = ok(tenant.as_user().post(f"{TRAVILA}/conversation-state", json={"conversationKey": "c1"}))
    assert "Mine" in str(state)
    assert "Mine" in tenant.http.post("/v1/access", json={"userId": "alice"}).text
    tenant.settle()
    assert [each["messageId"] for each in ok(tenant.http.get("/v1/answers"))["answers"]] == ["m1"]
    assert [(record["prompt"], record["completion"]) for record in tenant.live(include="content")] == [(None, None)]


def test_tickets_of_one_millisecond_do_not_share_a_place(tenant, monkeypatch):
    now = tenant.stack.services.clock()
    monkeypatch.setattr("thumbtally.client.tickets.system_clock", lambda: now)
    for message in ("m1", "m2"):
        vote(tenant, message=message)
    assert Chat(tenant).stored("id") == [("m1",), ("m2",)]


def test_a_patch_of_the_waiting_answer_outlives_the_recording(tenant):
    vote(tenant)
    chat = Chat(tenant)
    ok(chat.patch("m1", content="[removed]", modelId="large"))
    chat.send(user("2 + 2?"), ANSWER)
    chat.send(user("2 + 2?"), answer("Four"), user("Sure?"))
    assert chat.tree() == [(None, "2 + 2?"), (1, "[removed]"), (2, "Sure?")]
    assert [record["modelId"] for record in tenant.live()] == ["large"]


def test_the_id_of_a_waiting_answer_cannot_become_a_prompts(tenant):
    vote(tenant)
    assert Chat(tenant).post(user("Hi", id="m1")).status_code == 409


def test_an_import_fills_a_waiting_answer_in(tenant):
    vote(tenant)
    row = {"conversationId": "c1", "messageId": "m1", "feedbackUserId": "bob", "modelId": "small"}
    tenant.load(row | {"prompt": "2 + 2?", "completion": "Four"})
    assert Chat(tenant).tree() == [(None, "2 + 2?"), (1, "Four")]
    assert [record["modelId"] for record in tenant.live()] == ["small", "small"]


def test_what_an_import_said_of_a_waiting_answer_fills_the_recordings_gaps(tenant):
    vote(tenant)
    row = {"conversationId": "c1", "messageId": "m1", "feedbackUserId": "bob"}
    tenant.load(row | {"modelId": "guessed", "environment": "eu", "cost": 2})
    chat = Chat(tenant)
    chat.send(ANSWER)
    assert chat.stored("content", "modelId", "environment", "cost") == [("Four", "small", "eu", 2)]


@pytest.mark.parametrize(("reader", "text"), [("alice", None), (None, None), ("bob", "Four")])
def test_a_recording_after_the_voters_erasure_has_text_only_if_it_is_anothers(tenant, reader, text):
    chat = Chat(tenant)
    chat.send(members=["bob"])
    vote(tenant)
    chat.erase("alice")
    chat.send(ANSWER | {"userId": reader}, members=[])
    assert chat.contents() == [text]
    assert tenant.live() == []


def test_erasing_the_only_voter_deletes_what_their_vote_registered(tenant):
    vote(tenant)
    chat = Chat(tenant)
    chat.erase("alice")
    assert (tenant.live(), chat.answers()) == ([], {})
    assert chat.post(ANSWER).status_code == 409
