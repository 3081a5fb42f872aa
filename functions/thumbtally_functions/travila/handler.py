"""Travila's routes, but for those in `reading`. They address a message by its sequence."""

from thumbtally.http.api import Api
from thumbtally.model.permissions import Caller, Scope
from thumbtally.wiring import Services
from thumbtally_functions.travila import protojson, wire


def _reading() -> Api:
    from thumbtally_functions.travila import reading

    return reading.api


api = Api(wire.render_error, accept_snake_case=True, rest=_reading)
handle = api.handle


@api.route("POST", "/api/v1/llm/rate-message", Scope.FEEDBACK_WRITE)
def rate_message(services: Services, caller: Caller, body: wire.RateMessage) -> wire.Json:
    outcome = services.voting.rate_by_sequence(caller, body.conversation_key, body.message_sequence, body.as_rating())
    rated = wire.message_json(outcome.message, outcome.selections)
    return protojson.message(ratedMessage=rated, isUpdate=outcome.had_rating)


@api.route("POST", "/api/v1/llm/delete-message-rating", Scope.FEEDBACK_WRITE)
def delete_message_rating(services: Services, caller: Caller, body: wire.MessageAddress) -> wire.Json:
    outcome = services.voting.withdraw_by_sequence(caller, body.conversation_key, body.message_sequence)
    rated = wire.message_json(outcome.message, outcome.selections)
    return protojson.message(ratedMessage=rated, removed=outcome.had_rating)


@api.route("POST", "/api/v1/llm/send-message", Scope.FEEDBACK_WRITE)
def send_message(services: Services, caller: Caller, body: wire.SendMessage) -> wire.Json:
    return {"sequence": str(services.conversations.say(caller, body.conversation_key, body.text()).sequence)}
