"""Viby's routes, but for the one in `analytics`. A chat is a conversation."""

from typing import Any

from thumbtally.http.api import Api
from thumbtally.model.feedback_types import THUMBS
from thumbtally.model.permissions import Caller, Scope
from thumbtally.wiring import Services
from thumbtally_functions.viby import wire


def _analytics() -> Api:
    from thumbtally_functions.viby import analytics

    return analytics.api


api = Api(wire.render_error, rest=_analytics)
handle = api.handle

_FEEDBACK = "/api/viby/chats/{chatId}/messages/{messageId}/feedback"


@api.route("POST", _FEEDBACK, Scope.FEEDBACK_WRITE, statuses=(201,))
def submit(services: Services, caller: Caller, chat_id: str, message_id: str, body: wire.Submission) -> dict[str, Any]:
    return {"feedback": wire.feedback_json(services.voting.rate(caller, chat_id, message_id, body.as_rating()).stored)}


@api.route("GET", _FEEDBACK, Scope.FEEDBACK_WRITE)
def history(services: Services, caller: Caller, chat_id: str, message_id: str) -> dict[str, Any]:
    records, selected = services.voting.history(caller.as_member(), chat_id, message_id, THUMBS.name)
    return {"feedback": list(map(wire.feedback_json, records)), "selected": selected and wire.feedback_json(selected)}
