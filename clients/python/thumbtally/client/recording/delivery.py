"""The requests that store one answer.

There is one as the answer starts, which also registers its history (the messages before it), and one as it ends. An
answer that has a ticket, or that has ended by the time it is first sent, needs only the second.
"""

import codecs
from collections.abc import Callable
from typing import Any

from thumbtally.client.clients import Client
from thumbtally.client.connection import Refusal
from thumbtally.client.recording.fitting import fitted, fitted_tools
from thumbtally.client.recording.histories import Histories, StoredHistory
from thumbtally.client.recording.pending import PendingAnswer, Progress, Request
from thumbtally.client.recording.snapshots import as_plain
from thumbtally.client.recording.texts import TextPolicy
from thumbtally.model.messages import NewMessage
from thumbtally.model.tickets import Ticket
from thumbtally.schemas.messages import OneMessage, Registration, RegistrationRequest
from thumbtally.schemas.sdks.values import Flaw, Turn

_SENT_WITH_THE_TEXT = ("content", "refusal", "toolCalls")
_FIXED_ONCE_SENT: tuple[str, ...] = ("id", "createdAt", "parentId", "sequence", "systemIds", "toolCallId")


def load_before_sending() -> None:
    """Load what a first request would. If the host forked while a thread was loading it, the child would hang."""
    for encoding in ("idna", "utf-16"):
        codecs.lookup(encoding)
    for model in (NewMessage, RegistrationRequest, Registration, OneMessage, Refusal, Ticket):
        model.model_rebuild()


class Delivery:
    """One answer as its senders know it. Only one of them works on it at a time."""

    def __init__(self, answer: PendingAnswer, policy: TextPolicy, report: Callable[[Flaw], None]) -> None:
        self.answer = answer
        self._policy = policy
        self._report = report
        self._reported: set[Flaw] = set()
        # Everything is prepared once, so that a retry sends the same text whatever `redact` does.
        self._history: list[Turn] | None = None
        self._tools: list[Any] | None = None
        self._values: Turn = {}
        self._prepared_progress: Progress | None = None

        self._has_tried = False
        self._first_values: Turn = {}
        """The value with which each field was first sent, whether or not that request succeeded."""
        self._stored_values: Turn = {}
        """The value of each field that the server is known to hold."""
        self._patched_names: set[str] = set()
        self._stored_history: StoredHistory | None = None

    def send(self, client: Client, histories: Histories) -> bool:
        """Bring the server up to date, and return whether that took a request. After a failure it can be repeated."""
        flaws: list[Flaw] = []
        try:
            return self._send(client, histories, flaws)
        finally:
            for flaw in flaws:
                if flaw not in self._reported:
                    self._reported.add(flaw)
                    self._report(flaw)

    def _send(self, client: Client, histories: Histories, flaws: list[Flaw]) -> bool:
        # The progress is read once, because the host's thread may end the answer at any moment.
        progress = self.answer.progress
        if progress is not self._prepared_progress:
            self._values = self._prepared_values(progress, flaws)
            self._prepared_progress = progress
        # A request without a response may have been stored, and registering cannot change a field. So each field is
        # registered with the value that was first sent, and then patched if it has changed since.
        self._first_values = self._values | self._first_values
        self._let_content_grow()
        self._has_tried = True
        has_registered = self._register_new_fields(client, histories, flaws)
        has_patched = self._patch_changed_fields(client)
        if self.answer.steps:
            self.answer.steps = []
            flaws.append(Flaw("steps", "came after the answer was first sent, and are left out; take its ticket first"))
        if progress.ending is not None:
            self.answer.stored_progress = progress
            if self._stored_history:
                self._stored_history.note_answer(self.answer.id, self._values)
        return has_registered or has_patched

    def _prepared_values(self, progress: Progress, flaws: list[Flaw]) -> Turn:
        """The fields to store. What the answer says waits for its end or a flush, so that `redact` sees it whole."""
        fields = as_plain(progress.fields, "answer", flaws)
        said = {name: fields.pop(name, None) for name in _SENT_WITH_THE_TEXT}
        if progress.text is not None:
            fields["content"] = progress.text["content"] or said["content"] or said["refusal"]
            fields["toolCalls"] = said["toolCalls"]
            if progress.text.get("hasStandIns"):
                fields["hasStandIns"] = True
        values = self._prepared({**fields, "role": "assistant"}, "answer", flaws)
        del values["role"]
        if self._has_tried:
            self._keep_fixed_fields(values, flaws)
        return (progress.ending or {}) | values

    def _keep_fixed_fields(self, values: Turn, flaws: list[Flaw]) -> None:
        """A `userId` that was not sent can still be given, since the server has only inferred one."""
        fixed_names = _FIXED_ONCE_SENT
        if "userId" in self._first_values:
            fixed_names += ("userId",)
        for name in fixed_names:
            if name in values and values[name] != self._first_values.get(name):
                del values[name]
                flaws.append(Flaw(f"answer.{name}", "cannot change once the answer was sent, and is left out"))

    def _prepared(self, turn: Turn, path: str, flaws: list[Flaw]) -> Turn:
        plain = as_plain(turn, path, flaws)
        return fitted(self._policy.apply(plain, path, flaws), path, flaws)

    def _let_content_grow(self) -> None:
        """After a flush has sent the start of the text, registering can add the rest. A patch would fix it for good."""
        content = self._values.get("content", "")
        first_content = self._first_values.get("content", "")
        if content != first_content and content.startswith(first_content) and "content" not in self._patched_names:
            self._first_values["content"] = content
            self._stored_values.pop("content", None)

    def _register_new_fields(self, client: Client, histories: Histories, flaws: list[Flaw]) -> bool:
        answer = self.answer
        new_values = {name: value for name, value in self._first_values.items() if name not in self._stored_values}
        message = {**new_values, "id": answer.id, "role": "assistant"}
        if answer.request is not None:
            history = self._prepared_history(answer.request, flaws)
            message = {"createdAt": answer.created_at, **message}
            self._stored_history = histories.register(answer, history, self._tools, message, flaws)
            answer.request = self._history = self._tools = None
        elif new_values:
            client.register_messages(answer.conversation_id, [message])
        else:
            return False
        self._stored_values |= new_values
        return True

    def _prepared_history(self, request: Request, flaws: list[Flaw]) -> list[Turn]:
        if self._history is None:
            steps, self.answer.steps = self.answer.steps, []
            turns = enumerate([*request.turns, *steps])
            tools = as_plain({"tools": request.tools}, "request", flaws)["tools"]
            self._tools = fitted_tools(self._policy.apply_to_tools(tools, flaws), flaws)
            self._history = [self._prepared(turn, f"turns[{index}]", flaws) for index, turn in turns]
        return self._history

    def _patch_changed_fields(self, client: Client) -> bool:
        changed = {name: value for name, value in self._values.items() if self._stored_values[name] != value}
        if not changed:
            return False
        self._patched_names.update(changed)
        client.update_message(self.answer.conversation_id, self.answer.id, **changed)
        self._stored_values |= changed
        return True
