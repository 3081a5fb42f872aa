"""The requests that store one answer.

There is one as the answer starts, which also registers its history (the messages before it), and one as it ends. An
answer that has ended by the time it is first sent needs only one.
"""

import codecs
import hashlib
import json
import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from thumbtally.client.clients import Client
from thumbtally.client.connection import ApiError, Refusal
from thumbtally.client.recording.texts import TextPolicy, snapshot
from thumbtally.schemas.messages import OneMessage, Registration

MessageJson = dict[str, Any]

_CONVERSATIONS_REMEMBERED = 10_000


def load_before_sending() -> None:
    """Load what a first request would. If the host forked while a thread was loading it, the child would hang."""
    codecs.lookup("idna")
    for model in (Registration, OneMessage, Refusal):
        model.model_rebuild()


def _digest(messages: list[MessageJson]) -> bytes:
    return hashlib.sha256(json.dumps(messages, sort_keys=True).encode()).digest()


@dataclass
class _StoredHistory:
    """The history that was last registered for a conversation, and its answer once all of that is stored."""

    length: int
    digest: bytes
    answer_digest: bytes | None = None
    answer_id: str = ""

    def overlap(self, history: list[MessageJson]) -> tuple[int, str | None]:
        """How many messages at the start of a new history are stored already, and the id of the last of them.

        Only a history that goes on from the answer is shortened. The answer knows which system prompts came before it.
        """
        next_message = history[self.length : self.length + 1]
        if _digest(next_message) == self.answer_digest and _digest(history[: self.length]) == self.digest:
            return self.length + 1, self.answer_id
        return 0, None


@dataclass(eq=False)
class PendingAnswer:
    """An answer that is not yet stored in full.

    The host's thread replaces `fields` and `text` while a background thread sends the answer. The attributes from
    `is_request_redacted` on belong to the background thread alone.
    """

    id: str
    conversation_id: str
    user_id: str | None
    request: str | None
    """What the model was given, as JSON: the history and the tools. None once they are stored."""
    fields: str
    """The answer's fields, such as `modelId`, as JSON."""
    text: str | None = None
    """None while the answer streams."""
    created_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    is_dropped: bool = False
    is_request_redacted: bool = False
    redacted_text: MessageJson = field(default_factory=dict)
    """The fields that went through `redact`. They are kept so that it runs once for each."""
    first_values: MessageJson = field(default_factory=dict)
    """The value with which each field was first sent, whether or not that request succeeded."""
    stored_values: MessageJson = field(default_factory=dict)
    """The value of each field that the server is known to hold."""
    stored_history: _StoredHistory | None = None
    """The history that it answers, once that is stored."""


class Uploader:
    """Sends answers for all the background threads of one recorder."""

    def __init__(self, client: Client, policy: TextPolicy) -> None:
        self._client = client
        self._policy = policy
        self._stored_histories: OrderedDict[str, _StoredHistory] = OrderedDict()
        self._lock = threading.Lock()

    def send(self, answer: PendingAnswer) -> None:
        """Bring the server up to date with the answer. After a failure at any point, it can be called again."""
        if answer.is_dropped:
            return
        # The text is read once, because the host's thread may end the answer at any moment.
        text = answer.text
        values = self._current_values(answer, text)
        # A request without a response may have been stored, and registering cannot change a field. So each field is
        # registered with the value that was first sent, and then patched if it has changed since.
        answer.first_values = {**values, **answer.first_values}
        self._register_new_fields(answer)
        self._patch_changed_fields(answer, values)
        if answer.stored_history and text is not None:
            answer.stored_history.answer_id = answer.id
            answer.stored_history.answer_digest = _digest([{"role": "assistant", **answer.redacted_text}])

    def _current_values(self, answer: PendingAnswer, text: str | None) -> MessageJson:
        """The fields to store. Those that `redact` covers wait until the answer has ended, so it sees them whole."""
        fields = json.loads(answer.fields)
        to_redact = {name: fields.pop(name, None) for name in self._policy.redacted_fields}
        if text is not None:
            to_redact["content"] = text or to_redact["content"]
            not_yet_redacted = {name: value for name, value in to_redact.items() if name not in answer.redacted_text}
            answer.redacted_text |= self._policy.apply(not_yet_redacted)
        return {**self._policy.apply(fields), **answer.redacted_text}

    def _register_new_fields(self, answer: PendingAnswer) -> None:
        new_values = {name: value for name, value in answer.first_values.items() if name not in answer.stored_values}
        message = {**new_values, "id": answer.id, "role": "assistant"}
        if answer.request is not None:
            request = self._redacted_request(answer, answer.request)
            self._register_with_history(answer, request, {"createdAt": answer.created_at, **message})
            answer.request = None
        elif new_values:
            self._client.register_messages(answer.conversation_id, [message])
        answer.stored_values |= new_values

    def _patch_changed_fields(self, answer: PendingAnswer, values: MessageJson) -> None:
        changed = {name: value for name, value in values.items() if answer.stored_values[name] != value}
        if changed:
            self._client.update_message(answer.conversation_id, answer.id, **changed)
            answer.stored_values |= changed

    def _redacted_request(self, answer: PendingAnswer, request_json: str) -> dict[str, Any]:
        """The history is redacted once, so that a retry sends the same text whatever `redact` does."""
        request: dict[str, Any] = json.loads(request_json)
        if answer.is_request_redacted:
            return request
        request["messages"] = [self._policy.apply(message) for message in request["messages"]]
        if not self._policy.store_text:
            request["tools"] = None
        answer.request = snapshot(request)
        answer.is_request_redacted = True
        return request

    def _register_with_history(self, answer: PendingAnswer, request: dict[str, Any], message: MessageJson) -> None:
        """Messages that were stored with an earlier answer are skipped, so a long history costs no more."""
        history = request["messages"]
        skipped, parent_id = self._stored_overlap(answer.conversation_id, history)
        try:
            self._register(answer, request, message, skipped, parent_id)
        except ApiError as error:
            if not skipped or error.status != 400:
                raise
            # The server may have lost the skipped messages, as one that keeps them in memory does when it restarts.
            self._register(answer, request, message, skipped=0, parent_id=None)

        if history and not any("id" in earlier for earlier in history):
            answer.stored_history = _StoredHistory(len(history), _digest(history))
            self._remember(answer.conversation_id, answer.stored_history)

    def _register(
        self, answer: PendingAnswer, request: dict[str, Any], message: MessageJson, skipped: int, parent_id: str | None
    ) -> None:
        """Register the history after its first `skipped` messages, which end at `parent_id`, and then the answer."""
        history = [dict(earlier) for earlier in request["messages"]]
        message = dict(message)
        members = []
        if answer.user_id:
            members.append(answer.user_id)
            prompts = [earlier for earlier in history if earlier.get("role") == "user"]
            if prompts:
                prompts[-1].setdefault("userId", answer.user_id)
            else:
                message.setdefault("userId", answer.user_id)  # The server has no prompt to take the reader from.
        messages = [*history[skipped:], message]
        if skipped or not history:
            messages[0].setdefault("parentId", parent_id)
        elif "id" in history[-1]:
            # The server's default is the conversation's latest message, which is wrong for a regenerated answer.
            messages[-1].setdefault("parentId", history[-1]["id"])
        self._client.register_messages(answer.conversation_id, messages, members=members, tools=request["tools"])

    def _stored_overlap(self, conversation_id: str, history: list[MessageJson]) -> tuple[int, str | None]:
        with self._lock:
            stored_history = self._stored_histories.get(conversation_id)
        if stored_history is None:
            return 0, None
        return stored_history.overlap(history)

    def _remember(self, conversation_id: str, stored_history: _StoredHistory) -> None:
        with self._lock:
            self._stored_histories[conversation_id] = stored_history
            self._stored_histories.move_to_end(conversation_id)
            if len(self._stored_histories) > _CONVERSATIONS_REMEMBERED:
                self._stored_histories.popitem(last=False)
