"""`thumbtally serve`, as a process."""

import shlex
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.serve import COMMAND, served
from tests.support.tenants import feedback_path
from tests.support.wsgi import http_client
from thumbtally_cli.local.server import listen
from thumbtally_cli.local.server_keys import printed_key
from thumbtally_cli.local.stack import LocalStack


def test_the_printed_request_works_and_a_signal_ends_it_quietly():
    with served("--key", "acme=sk_a=b", "--key", "other=sk_other", stderr=subprocess.PIPE) as server:
        (curl,) = [line for line in server.greeting.splitlines() if "curl" in line]
        _curl, _flag, header, url = shlex.split(curl)
        assert header == "X-API-Key: sk_a=b"
        assert httpx.get(url, headers=[header.split(": ")]).json()["totals"]["count"] == 0
        assert httpx.get(url, headers={"X-API-Key": "sk_other"}).status_code == 200
        server.process.send_signal(signal.SIGTERM)
        assert server.process.communicate(timeout=30) == ("", "")
        assert server.process.returncode == 0


def test_a_taken_port_is_a_sentence():
    with listen("127.0.0.1", 0) as taken:
        port = str(taken.getsockname()[1])
        result = subprocess.run(
            [COMMAND, "serve", "--memory", "--port", port], capture_output=True, text=True, timeout=60
        )
    assert result.returncode == 1
    assert result.stderr.startswith(f"Cannot listen on 127.0.0.1 port {port}: Address already in use.")


@pytest.mark.slow
def test_after_kill_9_every_acknowledged_vote_is_there_and_counted_once(tmp_path):
    raters = [f"rater-{n}" for n in range(8)]
    messages = [{"id": f"m{n}", "role": "assistant"} for n in range(100)]
    sent, acknowledged, enough = [], [], threading.Event()

    def vote(http, rater, message):
        body = {"feedbackType": "thumbs", "value": 1, "idempotencyKey": "once"}
        return http.post(feedback_path(message=message), json=body, headers={"X-On-Behalf-Of": rater})

    def vote_until_killed(http, rater):
        for message in messages:
            sent.append((rater, message["id"]))
            vote(http, rater, message["id"]).raise_for_status()
            acknowledged.append((rater, message["id"]))
            if len(acknowledged) >= 60:
                enough.set()

    with served("--data", tmp_path) as first, httpx.Client(base_url=first.url, timeout=30) as http:
        http.headers["X-API-Key"] = first.key
        http.post("/v1/conversations/c1/messages", json={"members": raters, "messages": messages}).raise_for_status()
        token = http.post("/v1/tokens", json={"userId": raters[0]}).json()["token"]
        with ThreadPoolExecutor(len(raters)) as pool:
            voters = [pool.submit(vote_until_killed, http, rater) for rater in raters]
            enough.wait(30)
            first.process.kill()
    assert all(isinstance(voter.exception(), httpx.TransportError) for voter in voters)

    with served("--data", tmp_path) as second, httpx.Client(base_url=second.url, timeout=30) as http:
        assert second.key == first.key
        assert http.get(feedback_path(message="m0"), headers={"Authorization": f"Bearer {token}"}).status_code == 200
        http.headers["X-API-Key"] = second.key
        statuses = {selection_id: vote(http, *selection_id).status_code for selection_id in sent}
    assert {statuses[selection_id] for selection_id in acknowledged} == {200}

    with LocalStack(tmp_path) as stack:
        stack.settle()
        totals = http_client(stack.app).get("/v1/analytics", headers={"X-API-Key": first.key}).json()["totals"]
    assert totals["count"] == len(sent)


@pytest.mark.slow
def test_a_second_start_has_the_first_ones_votes_and_key_unless_it_ran_in_memory(tmp_path):
    record = {"feedbackId": "kept", "feedbackType": "thumbs", "value": 1}

    def status_of_storing(*options):
        with served(*options, cwd=tmp_path) as server:
            response = httpx.post(f"{server.url}/v1/feedback", json=record, headers={"X-API-Key": server.key})
            return response.status_code, server.key

    assert status_of_storing("--memory")[0] == 201
    assert list(tmp_path.iterdir()) == []
    status, key = status_of_storing()
    assert (status, [path.name for path in tmp_path.iterdir()]) == (201, ["thumbtally-data"])
    assert status_of_storing() == (200, key)


def test_a_folder_and_memory_cannot_both_be_asked_for(tmp_path):
    result = subprocess.run([COMMAND, "serve", "--memory", "--data", tmp_path], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, "Give either --data DIR or --memory.\n")


def test_a_folder_is_synced_at_each_commit(tmp_path):
    with LocalStack(tmp_path) as stack, stack.database.transaction() as sql:
        assert sql.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


def test_a_revoked_printed_key_gives_way_to_a_new_one(tmp_path):
    with LocalStack(tmp_path) as stack:
        first = printed_key(stack, "default")
        (key,) = stack.services.keys.list()
        stack.services.keys.revoke(key.key_id)
        assert first != printed_key(stack, "default") == printed_key(stack, "default")
        assert len(stack.services.keys.list()) == 2
