"""The recorder as the host sees it. The host is the app that has the chat.

Only `flush` and `close` wait for the network, and only the constructor raises. An answer that cannot be stored is
dropped: it is counted, logged and given to `on_error`, and the chat goes on.
"""

import atexit
import json
import os
import sys
import threading
import uuid
from collections.abc import Callable, Iterable
from functools import partial
from time import monotonic
from typing import Any, Self
from weakref import WeakSet, WeakValueDictionary

import httpx
from pydantic import BaseModel

from thumbtally.client import wire
from thumbtally.client.clients import Client
from thumbtally.client.recording.delivery import PendingAnswer, Uploader, load_before_sending
from thumbtally.client.recording.outbox import Job, Outbox, log
from thumbtally.client.recording.texts import TextPolicy, snapshot, without_attachments
from thumbtally.client.wire import Fields
from thumbtally.errors import ThumbtallyError

_REQUEST_SECONDS = 15
_CLOSE_SECONDS = 5
_CLOSE_SECONDS_IN_AN_OUTAGE = 1
_SECONDS_BETWEEN_EQUAL_LOG_LINES = 10
_OVERHEAD_BYTES_OF_A_JOB = 2048


class Recorder:
    """Stores a chat's answers from background threads. Make one for the process, and share it."""

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        store_text: bool = True,
        redact: Callable[[str], str] | None = None,
        on_error: Callable[[Exception], object] | None = None,
        *,
        queue_bytes: int = 32 * 2**20,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        """`url` and `key` default to THUMBTALLY_URL and THUMBTALLY_KEY."""
        self._connect = partial(Client, url, key, timeout=_REQUEST_SECONDS, retries=0, transport=transport)
        self._policy = TextPolicy(store_text, redact)
        self._on_error = on_error
        self._queue_bytes = queue_bytes
        self._reset()
        self._uploader: Uploader | None = Uploader(self._connect(), self._policy)
        load_before_sending()
        _recorders.add(self)

    def _reset(self) -> None:
        """This also runs in a forked child, which has none of the threads and must share no lock, socket or job."""
        self.dropped = 0
        self._dropped_at_flush = 0
        self._outbox = Outbox(self._queue_bytes)
        self._streaming: WeakValueDictionary[int, RecordedAnswer] = WeakValueDictionary()
        self._lock = threading.RLock()
        self._uploader = None
        self._logged_cause = ""
        self._logged_at = 0.0

    def answer(
        self,
        conversation_id: str,
        user_id: str | None,
        messages: Iterable[BaseModel | Fields],
        *,
        id: str | None = None,
        tools: Iterable[Fields] | None = None,
        **fields: Any,
    ) -> "RecordedAnswer":
        """Begin the answer to `messages`, the history as OpenAI takes it. `fields` are such as `model_id`."""
        answer_id = str(id or uuid.uuid4().hex)
        if user_id is not None:
            user_id = str(user_id)
        pending = PendingAnswer(answer_id, str(conversation_id), user_id, request="", fields="{}")
        try:
            history = [without_attachments(message) for message in messages]
            tool_list = list(tools or ())
            pending.request = snapshot({"messages": history, "tools": tool_list or None})
            pending.fields = snapshot(wire.given_fields(**fields))
        except Exception as error:
            self._drop(pending, error)
        return RecordedAnswer(self, pending)

    def flush(self, timeout: float | None = 5) -> bool:
        """Wait for what is queued. True if all of it was stored, and nothing was dropped since the last flush."""
        dropped_before = self._dropped_at_flush
        drained = self._outbox.drain(timeout)
        self._dropped_at_flush = self.dropped
        return drained and self.dropped == dropped_before

    def close(self) -> None:
        """End the answers that still stream, wait briefly, and drop the rest. It is run at exit."""
        for reference in self._streaming.valuerefs():
            answer = reference()
            if answer:
                answer.end()
        drained = self._outbox.drain(_CLOSE_SECONDS_IN_AN_OUTAGE)
        if not drained and not self._outbox.in_outage:
            self._outbox.drain(_CLOSE_SECONDS - _CLOSE_SECONDS_IN_AN_OUTAGE)
        unsent = self._outbox.abandon()
        if unsent:
            dropped_before = self.dropped
            for job in unsent:
                job.give_up(ThumbtallyError("The recorder was closed before Thumbtally took it."))
            log.error("Answers dropped as the recorder closed: %d.", self.dropped - dropped_before)

    def _queue(self, pending: PendingAnswer, *, start_is_queued: bool) -> bool:
        """Queue a job that sends the answer, and return whether that succeeded.

        The end of an answer whose start was queued always gets in, since its text was in the host's memory already.
        """
        if pending.is_dropped:
            return False
        size = _OVERHEAD_BYTES_OF_A_JOB + len(pending.fields) + sys.getsizeof(pending.text)
        if not start_is_queued:
            size += len(pending.request or "")
        job = Job(pending.conversation_id, size, partial(self._send, pending), partial(self._drop, pending))
        try:
            return self._outbox.add(job, even_if_full=start_is_queued)
        except RuntimeError as error:
            # No thread could be started.
            self._drop(pending, error)
            return False

    def _send(self, pending: PendingAnswer) -> None:
        # Making a client takes many milliseconds, so a forked child does it here, in a background thread.
        if self._uploader is None:
            self._uploader = Uploader(self._connect(), self._policy)
        self._uploader.send(pending)

    def _drop(self, pending: PendingAnswer, error: Exception) -> None:
        with self._lock:
            if pending.is_dropped:
                return
            pending.is_dropped = True
            self.dropped += 1
        self._log_drop(pending.id, error)
        try:
            if self._on_error:
                self._on_error(error)
        except Exception as failure:
            log.error("`on_error` raised %s.", type(failure).__name__)

    def _log_drop(self, answer_id: str, error: Exception) -> None:
        # Another error's message could quote a user's text, so only our own messages are logged.
        cause = f"{type(error).__name__} was raised."
        if isinstance(error, ThumbtallyError):
            cause = str(error)
        if cause == self._logged_cause and monotonic() - self._logged_at <= _SECONDS_BETWEEN_EQUAL_LOG_LINES:
            return
        self._logged_cause = cause
        self._logged_at = monotonic()
        log.error("Answer %s was not stored whole (%d so far). %s", answer_id, self.dropped, cause)


class RecordedAnswer:
    """One answer as it streams. Leaving its `with` block in any way stores the text so far."""

    def __init__(self, recorder: Recorder, pending: PendingAnswer) -> None:
        self.id = pending.id
        self._recorder = recorder
        self._pending = pending
        self._words: list[str] = []
        self._start_is_queued = recorder._queue(pending, start_is_queued=False)
        recorder._streaming[id(self)] = self

    def write(self, words: str | None) -> None:
        """Add to the text. None is ignored, since OpenAI's streams have it between words."""
        if words is not None:
            self._words.append(words)

    def set(self, **fields: Any) -> None:
        """Give fields that are known late, such as `model_id` or `tool_calls`. They are sent as the answer ends."""
        try:
            earlier_fields = json.loads(self._pending.fields)
            self._pending.fields = snapshot(earlier_fields | wire.given_fields(**fields))
        except Exception as error:
            self._recorder._drop(self._pending, error)
        has_ended = self._pending.text is not None
        if has_ended:
            self._queue(start_is_queued=False)

    def end(self) -> None:
        """Store the text. Only a host that uses no `with` block needs to call this."""
        self._recorder._streaming.pop(id(self), None)
        if self._pending.text is not None:
            return
        try:
            self._pending.text = "".join(self._words)
        except TypeError:
            self._recorder._drop(self._pending, ThumbtallyError("`write` takes a string or None."))
        self._words.clear()
        self._queue(start_is_queued=self._start_is_queued)

    def _queue(self, *, start_is_queued: bool) -> None:
        if not self._recorder._queue(self._pending, start_is_queued=start_is_queued):
            self._recorder._drop(self._pending, ThumbtallyError("The recorder's queue is full."))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.end()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.end()


_recorders: WeakSet[Recorder] = WeakSet()


@atexit.register
def _close_all() -> None:
    for recorder in list(_recorders):
        recorder.close()


def _reset_all() -> None:
    for recorder in list(_recorders):
        recorder._reset()


if hasattr(os, "register_at_fork"):  # Windows has no fork.
    os.register_at_fork(after_in_child=_reset_all)
