"""A stand-in for Slack on 127.0.0.1: the four methods that the recipe calls, and signed events."""

import hmac
import json
import time
from collections import defaultdict

import httpx
from werkzeug import Request, Response

BOT, CHANNEL, SIGNING_SECRET = "UBOT", "C1", "scripted"


class ScriptedSlack:
    def __init__(self):
        self.bot_url = None
        self.texts = {}
        """The bot's messages, by their timestamps."""
        self._reactions = defaultdict(lambda: defaultdict(list))

    @Request.application
    def api(self, request):
        given = request.get_json(silent=True) or request.values
        result = {"ok": True}
        match request.path:
            case "/auth.test":
                result |= {"user_id": BOT, "bot_id": "B1", "team_id": "T1"}
            case "/chat.postMessage":
                timestamp = f"1800000000.{len(self.texts):06}"
                self.texts[timestamp] = given["text"]
                result |= {"channel": given["channel"], "ts": timestamp}
            case "/chat.update":
                self.texts[given["ts"]] = given["text"]
            case "/reactions.get":
                result["message"] = self._message(given["timestamp"])
            case _:
                result = {"ok": False, "error": "unknown_method"}
        return Response(json.dumps(result), mimetype="application/json")

    def _message(self, timestamp):
        """Slack leaves `reactions` out of a message that has none."""
        reactions = [{"name": name, "users": users} for name, users in self._reactions[timestamp].items() if users]
        if not reactions:
            return {"ts": timestamp}
        return {"ts": timestamp, "reactions": reactions}

    def add(self, timestamp, user, emoji):
        """Changes the message, and returns the event that tells of it."""
        self._reactions[timestamp][emoji].append(user)
        return _reaction_event("reaction_added", timestamp, user, emoji)

    def remove(self, timestamp, user, emoji):
        self._reactions[timestamp][emoji].remove(user)
        return _reaction_event("reaction_removed", timestamp, user, emoji)

    def deliver(self, event):
        """Returns the bot's status."""
        body = json.dumps({"type": "event_callback", "team_id": "T1", "event": event})
        now = str(int(time.time()))
        signature = hmac.digest(SIGNING_SECRET.encode(), f"v0:{now}:{body}".encode(), "sha256").hex()
        headers = {
            "Content-Type": "application/json",
            "X-Slack-Request-Timestamp": now,
            "X-Slack-Signature": f"v0={signature}",
        }
        url = f"{self.bot_url}/slack/events"
        return httpx.post(url, content=body, headers=headers, trust_env=False, timeout=60).status_code


def _reaction_event(kind, timestamp, user, emoji):
    item = {"type": "message", "channel": CHANNEL, "ts": timestamp}
    return {"type": kind, "user": user, "reaction": emoji, "item_user": BOT, "item": item}
