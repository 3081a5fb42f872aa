"""Conversations that release 2's recorder stored, in each way that makes it start a branch. They are generated."""

from tests.support.chats import CALL, TOOLS, Chat, answer, user
from tests.support.tenants import ok
from thumbtally.client import Recorder


def system(content):
    return {"role": "system", "content": content}


def record_chats(tenant, url):
    """Returns the end of each branch: its conversation, user and history, and the id of its last answer."""
    recorder, branches = Recorder(url, tenant.key), []

    def reply(conversation, user_id, history, text, is_last=False, **fields):
        """Records one answer, and returns the history that ends with it."""
        with recorder.answer(conversation, user_id, history, model_id="small", **fields) as recorded:
            recorded.write(text)
        assert recorder.flush(timeout=120)
        longer = [*history, answer(text)]
        if is_last:
            branches.append({"conversation": conversation, "user": user_id, "history": longer, "answerId": recorded.id})
        return longer

    start = reply("regenerated", "ann", [system("Be brief."), user("Name a colour.")], "Red.")
    for name, text, value in (("first-try", "Blue.", 0), ("second-try", "Green.", 1)):
        reply("regenerated", "ann", [*start, user("Another?")], text, is_last=True, id=name)
        ok(tenant.vote(value, "ann", "regenerated", name))

    start = reply("edited", "ann", [user("Plan a trip.")], "Where to?")
    reply("edited", "ann", [*start, user("To Lima.")], "Fly in May.", is_last=True)
    reply("edited", "ann", [*start, user("To Quito.")], "Fly in June.", is_last=True)
    reply("edited", "ann", [user("Plan a party.")], "For how many?", is_last=True)

    turns = []
    for number in (1, 2, 3):
        history = [system(f"Retrieved passage {number}."), *turns, user(f"Ben's question {number}")]
        turns = reply("retrieval", "ben", history, f"Ben's answer {number}", number == 3, id=f"a{number}")[1:]
    ok(tenant.vote(0, "ben", "retrieval", "a2", correction="Ben's correction"))

    history = reply("windowed", "ann", [user("One?")], "One.")
    history = reply("windowed", "ann", [*history, user("Two?")], "Two.", is_last=True)
    reply("windowed", "ann", [*history[2:], user("Three?")], "Three.", is_last=True)

    history = reply("shared", "cleo", [system("Help the group."), user("Cleo's question")], "For Cleo.", id="for-cleo")
    history = reply("shared", "dev", [*history, user("Dev's question")], "For Dev.", is_last=True, id="for-dev")
    ok(tenant.vote(1, "dev", "shared", "for-cleo", comment="Dev's comment"))

    # A changed system prompt copied Finn's turn without his id, and he was erased afterwards.
    turns = reply("shared-erased", "finn", [system("It is noon."), user("Finn's question")], "For Finn.")[1:]
    reply("shared-erased", "gus", [system("It is one."), *turns, user("Gus's question")], "For Gus.", is_last=True)
    Chat(tenant).erase("finn")

    history = [
        user([{"type": "text", "text": "Where is this?"}, {"type": "image_url", "image_url": {"url": "data:,"}}])
    ]
    with recorder.answer("tools", "ann", history, tools=TOOLS, model_id="large") as calling:
        calling.set(tool_calls=[CALL])
    history += [answer(tool_calls=[CALL]), {"role": "tool", "tool_call_id": CALL["id"], "content": "Peru"}]
    reply("tools", "ann", history, "In Peru.", is_last=True, tools=TOOLS, trace_id="t-tools", metadata={"step": 2})

    reply("patched", "ann", [user("What is my PIN?")], "It is 1234.", is_last=True, id="leaked")
    ok(Chat(tenant, "patched").patch("leaked", content="It is [redacted].", modelId="large"))
    recorder.close()

    silent = Recorder(url, tenant.key, store_text=False)
    with silent.answer("textless", "ann", [user("Unsent question")], model_id="small") as recorded:
        recorded.write("Unsent answer")
    assert silent.flush(timeout=120)
    silent.close()
    return branches
