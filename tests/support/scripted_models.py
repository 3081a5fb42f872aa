"""Stand-ins for OpenAI's API on 127.0.0.1, for the docs' examples that ask a model."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOOL_CALL = {"index": 0, "id": "call_1", "type": "function", "function": {"name": "today", "arguments": "{}"}}


class ScriptedModel(BaseHTTPRequestHandler):
    """OpenAI's chat stream. It answers "About " and the last message.

    "day" gets a tool call, "slowly" no end, and "refuse" an error.
    """

    def do_POST(self):
        last = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]["content"]
        if last == "refuse":
            self.send_error(400)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        if last == "day":
            self.say({"role": "assistant", "tool_calls": [TOOL_CALL]})
        else:
            self.say({"role": "assistant", "content": "About "})
            if last == "slowly":
                with suppress(ConnectionError):
                    self.rfile.read(1)
                return
            self.say({"content": last})
        self.say({}, "tool_calls" if last == "day" else "stop")
        self.wfile.write(b"data: [DONE]\n\n")

    def say(self, delta, finish_reason=None):
        choices = [{"index": 0, "delta": delta, "finish_reason": finish_reason}]
        chunk = {"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "gpt-5", "choices": choices}
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def log_message(self, *arguments):
        pass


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


@contextmanager
def serving_model(handler):
    """The server's `environment` leads OpenAI's client to it, and a judge adds what it was asked to its `chats`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        server.environment = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "none", "no_proxy": "127.0.0.1"}
        server.chats = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
