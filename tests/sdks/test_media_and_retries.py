"""What LangChain's and pydantic-ai's own objects hold besides text and calls."""

import json

import pytest

from tests.support.chats import Chat, answer, user
from thumbtally.client import Recorder

STAND_INS = {"hasStandIns": True}


@pytest.fixture
def stored(live_url, tenant):
    """The turns that a history is stored as."""

    def record(messages, conversation="c1"):
        errors = []
        recorder = Recorder(live_url, tenant.key, on_error=errors.append)
        recorder.answer(conversation, "ann", messages).end()
        assert (recorder.flush(60), errors) == (True, [])
        return Chat(tenant, conversation).turns()[:-1]

    return record


def call(arguments):
    return {"id": "1", "type": "function", "function": {"name": "plot", "arguments": arguments}}


def test_langchain(stored):
    from langchain_core.messages import AIMessage, AIMessageChunk, ChatMessage, HumanMessage, ToolMessage

    image = {"type": "image", "base64": "SECRET", "mime_type": "image/png"}
    messages = [
        HumanMessage(["Look", image], id="h1"),
        AIMessage(
            [{"type": "reasoning", "reasoning": "SECRET"}],
            invalid_tool_calls=[{"id": "1", "name": "plot", "args": "{broken", "error": "Not JSON"}],
        ),
        ToolMessage([image], tool_call_id="1", name="plot", artifact=b"SECRET", status="error"),
        AIMessageChunk("A ") + AIMessageChunk("cat"),
        ChatMessage("Thanks", role="human"),
    ]
    expected = [
        user("Look\n[image_url]", **STAND_INS),
        {"role": "assistant", "toolCalls": [call("{broken")]},
        {"role": "tool", "content": "[image_url]", "toolCallId": "1", **STAND_INS},
        answer("A cat"),
        user("Thanks"),
    ]
    assert stored(messages) == stored([message.model_dump() for message in messages], "dumped") == expected


@pytest.mark.filterwarnings("ignore:`RetryPromptPart` is deprecated")  # Saved histories still hold it.
def test_pydantic_ai(stored):
    from pydantic_ai import messages as pai

    image = pai.BinaryContent(b"SECRET", media_type="image/png")
    prompt = ["Look", image, pai.CachePoint(), pai.DocumentUrl("https://files.invalid/SECRET.pdf")]
    messages = [
        pai.ModelRequest([pai.UserPromptPart(prompt)], instructions="Earlier"),
        pai.ModelResponse([pai.ThinkingPart("SECRET"), pai.ToolCallPart("plot", None, "1")]),
        pai.ModelRequest([pai.RetryPromptPart("Give a range", tool_name="plot", tool_call_id="1")]),
        pai.ModelResponse([pai.ToolCallPart("plot", {"to": 3}, "1")]),
        pai.ModelRequest([pai.ToolReturnPart("plot", {"points": 3, "chart": image}, "1")], instructions="Be brief."),
        pai.ModelResponse([pai.TextPart("Here"), pai.FilePart(image)]),
    ]
    expected = [
        {"role": "system", "content": "Be brief."},
        user("Look\n[image_url]\n[file]", **STAND_INS),
        {"role": "assistant", "toolCalls": [call("{}")]},
        {"role": "tool", "content": "Give a range", "toolCallId": "1"},
        {"role": "assistant", "toolCalls": [call('{"to":3}')]},
        {"role": "tool", "content": '{"points":3,"chart":"[image_url]"}', "toolCallId": "1", **STAND_INS},
        answer("Here\n[image_url]", **STAND_INS),
    ]
    dumped = json.loads(pai.ModelMessagesTypeAdapter.dump_json(messages))
    assert stored(messages) == stored(dumped, "dumped") == expected
