"""Plays `chat.json` on 127.0.0.1 as OpenAI's two APIs and as Anthropic's. It gives the next step to each request."""

import json
from http.server import BaseHTTPRequestHandler
from pathlib import Path

CHAT = json.loads(Path(__file__).with_name("chat.json").read_text(encoding="utf-8"))


def arguments_of(call):
    """Without spaces, as OpenAI's models write them."""
    return json.dumps(call["input"], ensure_ascii=False, separators=(",", ":"))


def chat_completion(step, number):
    message = {"role": "assistant", "content": step["text"], "refusal": None, "annotations": []}
    message["reasoning_content"] = step["reasoning"]
    if step["calls"]:
        message["tool_calls"] = [
            {"id": call["id"], "type": "function", "function": {"name": call["name"], "arguments": arguments_of(call)}}
            for call in step["calls"]
        ]
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if step["calls"] else "stop"}
    return {"id": f"chatcmpl-{number}", "object": "chat.completion", "created": 1, "choices": [choice]}


def response(step, number):
    text = {"type": "output_text", "text": step["text"], "annotations": [], "logprobs": []}
    output = [
        {"type": "reasoning", "id": f"rs_{number}", "summary": [{"type": "summary_text", "text": step["reasoning"]}]},
        {"type": "message", "id": f"msg_{number}", "role": "assistant", "status": "completed", "content": [text]},
    ]
    for call in step["calls"]:
        item = {"type": "function_call", "id": f"fc_{call['id']}", "call_id": call["id"], "status": "completed"}
        output.append(item | {"name": call["name"], "arguments": arguments_of(call)})
    return {"id": f"resp_{number}", "object": "response", "created_at": 1, "status": "completed", "output": output}


def anthropic_message(step, number):
    content = [
        {"type": "thinking", "thinking": step["reasoning"], "signature": "signed"},
        {"type": "text", "text": step["text"]},
        *({"type": "tool_use", **call} for call in step["calls"]),
    ]
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "content": content}
    stop_reason = "tool_use" if step["calls"] else "end_turn"
    return message | {"stop_reason": stop_reason, "usage": {"input_tokens": 1, "output_tokens": 1}}


RESPONSES = {"/chat/completions": chat_completion, "/responses": response, "/v1/messages": anthropic_message}


class ScriptedProvider(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        number = len(self.server.chats)
        self.server.chats.append(asked)
        body = RESPONSES[self.path](CHAT["steps"][number], number) | {"model": asked["model"]}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass
