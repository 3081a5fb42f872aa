"""The judge's recipe as the docs print it, with OpenAI's client and a scripted model."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.docs import examples
from tests.support.tenants import feedback_path, ok

pytestmark = pytest.mark.slow


class CountingJudge(BaseHTTPRequestHandler):
    """Gives an answer as many points as it has words."""

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.chats.append(chat := json.loads(asked["messages"][-1]["content"]))
        verdict = json.dumps({"why": "Counted.", "score": len(chat[-1]["content"].split())})
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"role": "assistant", "content": verdict}}]}).encode())

    def log_message(self, *arguments):
        pass


def test_the_judge_scores_each_answer_once_and_is_compared_with_people(tenant, live_url, monkeypatch, capsys):
    tenant.define("helpfulness", kind="number", min=1, max=5, integer=True)
    for words in range(6):
        tenant.register(f"c{words}", content="word " * words)
    for words, score in ((1, 1), (2, 3), (4, 4), (5, 5)):
        vote = {"feedbackType": "helpfulness", "value": score}
        ok(tenant.personal("dana").post(feedback_path(f"c{words}"), json=vote))
    [script] = examples("judges.md")

    with ThreadingHTTPServer(("127.0.0.1", 0), CountingJudge) as model:
        model.chats = []
        threading.Thread(target=model.serve_forever, daemon=True).start()
        environment = {"OPENAI_BASE_URL": f"http://127.0.0.1:{model.server_port}", "OPENAI_API_KEY": "none"}
        environment |= {"THUMBTALLY_URL": live_url, "THUMBTALLY_KEY": tenant.key, "no_proxy": "127.0.0.1"}
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        for _ in range(2):
            tenant.settle()
            exec(script, {})
        model.shutdown()

    assert [[turn["role"] for turn in chat] for chat in model.chats] == [["user", "assistant"]] * 5
    assert sorted(vote["value"] for vote in tenant.live(feedbackSource="judge")) == [1, 2, 3, 4, 5]
    assert capsys.readouterr().out.splitlines()[-1] == (
        "The ranking by judge follows that by reviewer closely. They gave the same score to 75% of the messages. "
        "On average judge scores 0.25 lower. This rests on 4 messages; score 30 or more."
    )
