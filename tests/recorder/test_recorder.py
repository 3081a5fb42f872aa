"""The recorder's queue and its promises to the host, against a scripted server."""

import asyncio
import gc
import threading
import tracemalloc
from decimal import Decimal
from typing import Annotated
from unittest.mock import ANY

import httpx
import pytest

from tests.support.waiting import eventually
from thumbtally.client import ApiError
from thumbtally.client.recording import dispatcher, outbox
from thumbtally.model.messages import NewMessage
from thumbtally.model.private_text import Text
from thumbtally.model.tickets import Ticket

ASKED = [{"role": "user", "content": "A secret question"}]


def record(recorder, conversation="c1", text="Words", messages=ASKED, **fields):
    with recorder.answer(conversation, "ann", messages, **fields) as answer:
        answer.write(text)
    return answer


def texts(server):
    return [one["content"] for one in server.messages() if one["role"] == "assistant" and "content" in one]


def statuses(server):
    return [one["status"] for one in server.messages() if "status" in one]


def test_a_streamed_answer_takes_two_calls_with_the_fields_that_came_late(recorder, server):
    with recorder.answer("c1", "ann", ASKED, model_id="small") as answer:
        assert recorder.flush(60)
        for words in ["Two ", None, "words"]:
            answer.write(words)
        answer.set(trace_id="t1", model_id="small")
    assert recorder.flush(60)
    [(_, _, start), (_, _, end)] = server.calls
    assert start["members"] == ["ann"]
    assert start["messages"][0] == {**ASKED[0], "userId": "ann"}
    assert start["messages"][1].keys() == {"id", "role", "modelId", "createdAt"}
    ended = {"content": "Two words", "traceId": "t1", "status": "complete", "latencyMs": ANY}
    assert end == {"messages": [{"id": answer.id, "role": "assistant", **ended}]}


def test_the_chat_goes_on_while_the_server_hangs_and_a_waiting_answer_takes_one_call(recorder, server):
    server.open.clear()
    record(recorder, text="first")
    eventually(lambda: server.tries)
    waiting = record(recorder, text="second")
    assert recorder.flush(0) is False
    server.open.set()
    assert recorder.flush(60)
    assert [one["content"] for one in server.messages() if one.get("id") == waiting.id] == ["second"]


@pytest.mark.parametrize("status", [None, 429, 500, 503])
def test_each_conversation_keeps_its_order_through_an_outage(status, recorder, server, errors, caplog):
    server.go_down()
    if status:
        server.fault = lambda request: httpx.Response(status)

    def chat(name):
        for turn in range(10):
            record(recorder, name, f"{name} {turn}")

    threads = [threading.Thread(target=chat, args=[f"c{at}"]) for at in range(12)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    eventually(lambda: server.tries > 30)
    server.come_back()
    assert recorder.flush(60)
    for at in range(12):
        assert [text for text in texts(server) if text.startswith(f"c{at} ")] == [f"c{at} {n}" for n in range(10)]
    assert (errors, recorder.dropped, caplog.text.count("Answers are queued")) == ([], 0, 1)


def test_an_outage_is_probed_by_one_call_at_a_time(recorder, server):
    server.go_down()
    record(recorder)
    eventually(lambda: server.tries > 1)
    server.open.clear()
    for at in range(20):
        record(recorder, f"c{at}")
    assert recorder.flush(0.1) is False
    assert eventually(lambda: recorder._outbox._busy_senders) == 1


def test_one_slow_conversation_holds_up_no_other(recorder, server):
    released = threading.Event()
    server.fault = lambda request: "/slow/" in request.url.path and released.wait(60) and None
    record(recorder, "slow", "late")
    record(recorder, "quick", "early")
    assert eventually(lambda: texts(server)) == ["early"]
    released.set()


def test_a_call_that_alone_keeps_failing_is_given_up(recorder, server, errors, monkeypatch):
    monkeypatch.setattr(outbox, "_SECONDS_BETWEEN_COUNTED_ERRORS", 0)
    server.fault = lambda request: httpx.Response(500) if b"poison" in request.content else None
    record(recorder, "c1", id="poison")
    record(recorder, "c1", "after it")
    eventually(lambda: record(recorder, "c2") and "after it" in texts(server))
    assert [error.status for error in errors] == [500]


def test_with_the_server_gone_memory_stays_flat_and_every_drop_is_counted(new_recorder, server, caplog):
    recorder = new_recorder(queue_bytes=200_000, on_error=None)
    server.go_down()

    def held_after(count):
        for at in range(count):
            record(recorder, f"c{at}", "secret " * 200)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        full, later = held_after(200), held_after(1000)
    finally:
        tracemalloc.stop()
    assert later - full < 100_000
    server.come_back()
    assert recorder.flush(60) is False
    assert 0 < len(texts(server)) == 1200 - recorder.dropped < 100
    assert "queue is full" in caplog.text
    assert "secret" not in caplog.text
    record(recorder)
    assert recorder.flush(60)


def test_an_answer_that_found_the_queue_full_is_stored_if_there_is_room_at_its_end(new_recorder, server):
    recorder = new_recorder(queue_bytes=3000)
    server.open.clear()
    record(recorder, text="first")
    with recorder.answer("c2", "ann", ASKED) as answer:
        server.open.set()
        assert recorder.flush(60)
        answer.write("second")
    assert recorder.flush(60)
    assert texts(server) == ["first", "second"]


def test_a_refusal_is_reported_once_and_later_answers_go_on(recorder, server, errors, caplog):
    server.fault = lambda request: httpx.Response(400, json={"error": "messages.0.role: bad"})
    record(recorder)
    assert (recorder.flush(60), recorder.dropped, server.tries) == (False, 1, 2)
    assert [type(error) for error in errors] == [ApiError]
    assert "messages.0.role: bad" in caplog.text
    server.come_back()
    record(recorder)
    assert recorder.flush(60)


def test_an_answer_with_a_ticket_takes_one_request_at_its_end(recorder, server, monkeypatch):
    monkeypatch.setattr(dispatcher, "TICKET_SECONDS", 60)
    with recorder.answer("c1", "ann", ASKED) as answer:
        ticket = Ticket.parse_unverified(answer.ticket)
        answer._pending.start_is_due.put(None)  # The wait to learn of a ticket is over.
        assert recorder._outbox.drain(60)
        assert server.calls == []
        answer.write("Words")
    assert recorder.flush(60)
    assert (len(server.calls), texts(server)) == (1, ["Words"])
    assert (ticket.conversation_id, ticket.message_id, ticket.user_id) == ("c1", answer.id, "ann")


def test_an_answer_without_a_ticket_is_sent_while_it_streams(recorder, server):
    with recorder.answer("c1", None, ASKED) as answer:
        assert answer.ticket is None
        assert eventually(server.messages)[-1]["id"] == answer.id


def test_a_ticket_that_cannot_be_made_is_reported(recorder, errors):
    assert recorder.answer("not/an id", "ann", ASKED).ticket is None
    assert "ticket: conversationId" in str(errors[0])


def test_answers_with_tickets_neither_end_an_outage_nor_outgrow_the_queue(new_recorder, server, caplog):
    recorder = new_recorder(queue_bytes=200_000, on_error=None)
    server.go_down()
    for at in range(30):
        with recorder.answer(f"c{at}", "ann", [{"role": "user", "content": "x" * 20_000}]) as answer:
            assert answer.ticket
            eventually(lambda at=at: f"c{at}" not in recorder._outbox._jobs_by_conversation)
    assert caplog.text.count("Answers are queued") == 1
    assert 20 < recorder.dropped < 30


def test_the_hosts_own_measures_win(recorder, server):
    with pytest.raises(KeyError), recorder.answer("c1", "ann", ASKED, latency_ms=12) as answer:  # noqa: PT012
        answer.set(status="stopped", cost=Decimal("0.25"))
        raise KeyError
    assert recorder.flush(60)
    sent = {name: value for message in server.messages() for name, value in message.items()}
    assert (sent["latencyMs"], sent["status"], sent["cost"]) == (12, "stopped", 0.25)


def test_latency_is_the_time_from_the_start_to_the_end(recorder, server, monkeypatch):
    with recorder.answer("c1", "ann", ASKED) as answer:
        monkeypatch.setattr("thumbtally.client.recording.answer.monotonic", lambda: answer._pending.began + 1.5)
    assert recorder.flush(60)
    assert server.messages()[-1]["latencyMs"] == 1500


@pytest.mark.parametrize("is_async", [False, True])
def test_where_the_process_may_be_frozen_a_block_ends_once_it_is_stored(is_async, new_recorder, server, monkeypatch):
    monkeypatch.setenv("AWS_LAMBDA_FUNCTION_NAME", "chat")
    monkeypatch.setattr(dispatcher, "_WAIT_SECONDS", 60)
    recorder = new_recorder()
    server.open.clear()
    threading.Timer(0.2, server.open.set).start()

    async def in_a_task():
        async with recorder.answer("c1", "ann", ASKED) as answer:
            answer.write("Words")

    if is_async:
        asyncio.run(in_a_task())
    else:
        record(recorder)
    assert texts(server) == ["Words"]


def test_dropped_counts_exactly_the_answers_that_were_not_stored(recorder, server, errors, monkeypatch):
    """The first job of each answer stores all of it, and its second is still queued at the close."""
    monkeypatch.setattr(dispatcher, "TICKET_SECONDS", 60)
    monkeypatch.setattr(dispatcher, "_WAIT_SECONDS_IN_AN_OUTAGE", 0)
    server.open.clear()
    for at in range(60):
        record(recorder, f"c{at}", id=f"a{at}")
    server.fault = lambda request: httpx.Response(503) if len(server.calls) >= 20 else None
    server.open.set()
    eventually(lambda: recorder._outbox.in_outage and len(server.calls) >= 20)
    recorder.close()
    eventually(lambda: not recorder._outbox._busy_senders)
    assert 0 < recorder.dropped == 60 - len(texts(server))


def test_an_answer_that_is_stored_after_it_was_given_up_is_not_dropped(recorder, server, monkeypatch):
    monkeypatch.setattr(dispatcher, "TICKET_SECONDS", 60)
    for wait in ("_WAIT_SECONDS", "_WAIT_SECONDS_IN_AN_OUTAGE", "_SECONDS_FOR_REQUESTS_UNDER_WAY"):
        monkeypatch.setattr(dispatcher, wait, 0)
    server.open.clear()
    record(recorder)
    eventually(lambda: server.tries)
    recorder.close()
    assert recorder.dropped == 1
    server.open.set()
    eventually(lambda: recorder.dropped == 0)


def test_a_failing_redact_sends_a_stand_in_and_a_failing_on_error_stops_nothing(new_recorder, server, caplog):
    def redact(text):
        return str(int(text))

    recorder = new_recorder(redact=redact, on_error=lambda error: 1 / 0)
    record(recorder)
    record(recorder, text="2", messages=[{"role": "user", "content": "1"}])
    assert recorder.flush(60)
    assert (texts(server), "secret" in str(server.calls) + caplog.text) == (["[unreadable]", "2"], False)
    assert "`redact` raised ValueError" in caplog.text


def test_an_answer_keeps_its_text_when_it_fails_is_cancelled_or_is_abandoned(recorder, server):
    def stream(words):
        with recorder.answer("c1", "ann", ASKED) as answer:
            answer.write(words)
            yield

    async def cancelled():
        async with recorder.answer("c1", "ann", ASKED) as answer:
            answer.write("cancelled")
            asyncio.current_task().cancel()
            await asyncio.sleep(60)

    failing = stream("failed")
    next(failing)
    with pytest.raises(KeyError):
        failing.throw(KeyError())
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(cancelled())
    abandoned = [stream("abandoned")]
    next(abandoned[0])
    abandoned.append(abandoned)
    with recorder._outbox._lock:  # The collector can run in a thread that holds the queue's lock.
        del abandoned
        gc.collect()
    assert recorder.flush(60)
    assert texts(server) == ["failed", "cancelled", "abandoned"]
    assert statuses(server) == ["failed", "stopped", "stopped"]


def test_the_history_is_sent_as_it_was_when_the_answer_began(recorder, server):
    server.open.clear()
    record(recorder, messages=[])
    history = [{"role": "user", "content": [{"type": "text", "text": "Before"}]}]
    record(recorder, messages=history)
    history[0]["content"][0]["text"] = "After"
    server.open.set()
    assert recorder.flush(60)
    assert server.messages()[-2]["content"] == "Before"


def test_a_later_turn_leaves_out_what_is_stored_unless_the_server_has_lost_it(recorder, server):
    history = [*ASKED, {"role": "assistant", "content": "Words"}, {"role": "user", "content": "More"}]
    record(recorder, id="first")
    record(recorder, messages=history)
    assert recorder.flush(60)
    [*_, later] = (body["messages"] for *_, body in server.calls if "members" in body)
    assert [(one.get("parentId"), one["content"]) for one in later[:2]] == [("first", "More"), (None, "Words")]

    server.fault = lambda request: httpx.Response(400) if b"parentId" in request.content else None
    record(recorder, messages=[*history, *history[-2:]])
    assert recorder.flush(60)
    assert [len(body["messages"]) for *_, body in server.calls if "members" in body] == [2, 2, 6]


def test_closing_ends_open_answers_and_counts_what_it_cannot_send(new_recorder, server, errors):
    recorder = new_recorder()
    answer = recorder.answer("c1", "ann", ASKED)
    answer.write("so far")
    recorder.close()
    assert (texts(server), statuses(server)) == (["so far"], ["stopped"])
    server.go_down()
    record(recorder)
    recorder.close()
    assert (recorder.dropped, [str(error) for error in errors]) == (
        1,
        ["The recorder was closed before Thumbtally took it."],
    )


def test_senders_end_when_idle_and_start_again(recorder, monkeypatch):
    monkeypatch.setattr(outbox, "_IDLE_SECONDS", 0)
    for _ in range(2):
        record(recorder)
        assert recorder.flush(60)
        eventually(lambda: recorder._outbox._senders == 0)


@pytest.mark.parametrize(("options", "sent"), [({"store_text": False}, None), ({"redact": str.upper}, "PRIVATE")])
def test_a_newly_marked_text_field_is_withheld_or_redacted(new_recorder, server, monkeypatch, options, sent):
    class WithSummary(NewMessage):
        summary: Annotated[str | None, Text] = None

    for module in ("texts", "fitting"):
        monkeypatch.setattr(f"thumbtally.client.recording.{module}.NewMessage", WithSummary)
    recorder = new_recorder(**options)
    recorder.answer("c", "ann", [{"role": "user", "summary": "private"}], summary="private").end()
    assert recorder.flush(60)
    assert "private" not in str(server.calls)
    summaries = [message["summary"] for message in server.messages() if "summary" in message]
    assert summaries == ([sent, sent] if sent else [])
