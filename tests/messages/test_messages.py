import pytest

from tests.support.tenants import ok

PATH = "/v1/conversations/c1/messages"


def send(tenant, *messages, **body):
    return tenant.http.post(PATH, json={"messages": [{"role": "assistant", **each} for each in messages], **body})


def stored(tenant, *fields):
    return [tuple(message[field] for field in fields) for message in ok(tenant.http.get(PATH))["messages"]]


def test_sequence_and_parent_default_to_a_chain_that_can_branch(tenant):
    answer = ok(send(tenant, {"id": "q", "role": "user"}, {"id": "a", "sequence": 7}))
    assert answer == {"messages": [{"id": "q", "sequence": 1}, {"id": "a", "sequence": 7}]}
    ok(send(tenant, {"id": "again", "parentId": "q"}, {"id": "root", "role": "system", "parentId": None}))
    assert stored(tenant, "id", "sequence", "parentId") == [
        ("q", 1, None),
        ("a", 7, "q"),
        ("again", 8, "q"),
        ("root", 9, None),
    ]


def test_a_streamed_message_grows_and_its_gaps_are_filled(tenant):
    ok(send(tenant, {"id": "a", "content": "Hel", "modelId": "falcon"}))
    ok(send(tenant, {"id": "a", "content": "Hello", "generationId": "g1"}))
    ok(send(tenant, {"id": "a"}))
    assert stored(tenant, "content", "modelId", "generationId", "attemptId") == [("Hello", "falcon", "g1", "a")]


@pytest.mark.parametrize(
    ("message", "status"),
    [
        *(({"id": "a", **change}, 409) for change in [{"content": "Bye"}, {"modelId": "heron"}, {"role": "user"}]),
        ({"id": "a", "parentId": None}, 409),
        ({"id": "a", "sequence": 9}, 409),
        ({"id": "b", "sequence": 2}, 409),
        ({"id": "b", "parentId": "unknown"}, 400),
        ({"id": "b", "parentId": "b"}, 400),
        ({"id": "b", "role": "robot"}, 400),
    ],
)
def test_one_clash_refuses_the_whole_call(tenant, message, status):
    ok(send(tenant, {"id": "q", "role": "user"}, {"id": "a", "content": "Hello", "modelId": "falcon"}))
    assert send(tenant, {"id": "fine"}, message, members=["eve"]).status_code == status
    assert stored(tenant, "id", "content") == [("q", None), ("a", "Hello")]
    assert tenant.vote(user="eve", message="a").status_code == 404


def test_members_are_only_added(tenant):
    tenant.register(members=["alice"])
    ok(send(tenant, members=["bob"]))
    assert [tenant.vote(user=user).status_code for user in ("alice", "bob")] == [201, 201]


def test_a_list_with_content_gives_the_nearest_user_ancestor_as_the_prompt(tenant):
    chain = [{"id": "q", "role": "user", "content": "Weather?"}, {"id": "t", "role": "tool", "content": "{}"}]
    ok(send(tenant, *chain, {"id": "m1", "content": "Rain."}, members=["alice"]))
    ok(tenant.vote())
    [record] = tenant.live(include="content")
    assert (record["prompt"], record["completion"]) == ("Weather?", "Rain.")
