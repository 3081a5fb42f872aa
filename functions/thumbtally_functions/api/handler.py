"""The native API's routes, but for those in `reading`. Each parses, calls one use case and renders."""

from thumbtally.errors import Conflict
from thumbtally.http.api import Answer, Api
from thumbtally.model.feedback_types import Definition
from thumbtally.model.instants import iso
from thumbtally.model.messages import MessagePatch
from thumbtally.model.permissions import REVIEWING, Caller, Scope
from thumbtally.model.records import GivenFeedback, Rating
from thumbtally.usecases.records import DELETED
from thumbtally.wiring import Services
from thumbtally_functions.api import messages_wire, wire


def _reading() -> Api:
    from thumbtally_functions.api import reading

    return reading.api


api = Api(wire.render_error, rest=_reading)
handle = api.handle

_CONVERSATION = "/v1/conversations/{conversationId}"
_FEEDBACK = _CONVERSATION + "/messages/{messageId}/feedback"
_RATER = (Scope.FEEDBACK_WRITE, *REVIEWING)


@api.route("GET", "/health", public=True)
def health() -> wire.Health:
    """Check that the API answers."""
    return {"status": "ok"}


@api.route("POST", "/v1/tokens", Scope.MESSAGES_WRITE, statuses=(201,))
def mint_token(services: Services, caller: Caller, body: wire.TokenRequest) -> wire.Token:
    """Mint a token with which one user's browser can rate."""
    token, expires = services.authenticator.tokens.mint(caller, body.user_id, body.ttl_seconds)
    return {"token": token, "expiresAt": iso(expires)}


@api.route("POST", _CONVERSATION + "/messages", Scope.MESSAGES_WRITE)
def register(
    services: Services, caller: Caller, conversation_id: str, body: messages_wire.Registration
) -> messages_wire.Registered:
    """Register members and messages. The first call creates the conversation."""
    given = [message.as_new() for message in body.messages]
    messages = services.conversations.register(caller.tenant, conversation_id, body.members or (), given, body.tools)
    return {"messages": [{"id": message.id, "sequence": message.sequence} for message in messages]}


@api.route("PATCH", _CONVERSATION + "/messages/{messageId}", Scope.MESSAGES_WRITE)
def patch_message(
    services: Services, caller: Caller, conversation_id: str, message_id: str, body: MessagePatch
) -> messages_wire.Patched:
    """Overwrite a message's content, metadata, or generation and context fields. Records keep what they copied."""
    message = services.conversations.patch(caller.tenant, conversation_id, message_id, body)
    return {"message": messages_wire.message_json(message)}


@api.route("DELETE", _CONVERSATION, Scope.MESSAGES_WRITE, statuses=(202,))
def delete_conversation(services: Services, caller: Caller, conversation_id: str) -> wire.Accepted:
    """Hide a conversation at once. Its text, records and counts then go."""
    services.removals.delete_conversation(caller.tenant, conversation_id)
    return {}


@api.route("POST", _FEEDBACK, *_RATER, statuses=(201, 200))
def rate(services: Services, caller: Caller, conversation_id: str, message_id: str, body: Rating) -> Answer[wire.Rated]:
    """Rate a message. A replay of an idempotency key answers 200 with the original record."""
    vote = services.voting.rate(caller, conversation_id, message_id, body)
    return Answer(201 if vote.is_new else 200, {"feedback": vote.stored.record.as_json()})


@api.route("GET", _FEEDBACK, *_RATER)
def history(
    services: Services, caller: Caller, conversation_id: str, message_id: str, query: wire.OwnVotesQuery
) -> wire.History:
    """Read the rater's records on a message, oldest first, and the selected one."""
    records, selected = services.voting.history(caller, conversation_id, message_id, query.feedback_type)
    return {
        "feedback": [stored.record.as_json() for stored in records],
        "selected": selected.record.as_json() if selected else None,
    }


@api.route("DELETE", _FEEDBACK, *_RATER)
def withdraw(
    services: Services, caller: Caller, conversation_id: str, message_id: str, query: wire.WithdrawalQuery
) -> wire.Withdrawn:
    """Clear the rater's selection. The history stays."""
    removed = services.voting.withdraw(caller, conversation_id, message_id, query.feedback_type, query.feedback_id)
    return {"removed": removed}


@api.route("GET", _CONVERSATION + "/feedback", *_RATER)
def selections(services: Services, caller: Caller, conversation_id: str, query: wire.OwnVotesQuery) -> wire.Selections:
    """Read the rater's selections in a conversation."""
    records = services.voting.selections(caller, conversation_id, query.feedback_type)
    return {"feedback": [record.as_json() for record in records]}


@api.route("POST", "/v1/feedback", Scope.FEEDBACK_WRITE, Scope.OBSERVABILITY_WRITE, statuses=(201, 200))
def create_feedback(services: Services, caller: Caller, body: GivenFeedback) -> Answer[wire.Rated]:
    """Create a free-standing record, or replace one through its id. An equal replay answers 200."""
    record, is_new = services.records.create(caller, body.as_feedback())
    if record is None:
        raise Conflict(DELETED)
    return Answer(201 if is_new else 200, {"feedback": record.as_json()})


@api.route("POST", "/v1/reviews", *REVIEWING)
def review(services: Services, caller: Caller, body: wire.Review) -> wire.Reviewed:
    """Set the review status of live records. Those that are withdrawn, superseded or unknown are left as they are."""
    live, ids = (
        services.records.review_live(caller.tenant, body.feedback_ids, body.review_status),
        dict.fromkeys(body.feedback_ids),
    )
    return {"updated": [each for each in ids if each in live], "notLive": [each for each in ids if each not in live]}


@api.route("POST", "/v1/deletions", Scope.OBSERVABILITY_DELETE)
def delete_feedback(services: Services, caller: Caller, body: wire.Deletion) -> wire.Deleted:
    """Delete records for good. Unknown ids are passed over."""
    return {"deleted": services.records.delete(caller.tenant, body.feedback_ids)}


@api.route("PUT", "/v1/types/{name}", Scope.OBSERVABILITY_WRITE)
def define_type(services: Services, caller: Caller, name: str, body: Definition) -> wire.Defined:
    """Define a feedback type, or widen its definition."""
    return {"type": wire.type_json(services.types.define(caller.tenant, name, body))}


@api.route("POST", "/v1/import", Scope.OBSERVABILITY_WRITE)
def import_rows(services: Services, caller: Caller, body: wire.Import) -> wire.Imported:
    """Import records with their own timestamps. The call can be repeated."""
    count = services.importer.run(caller.tenant, body.feedback).count
    return {"imported": count("imported"), "unchanged": count("unchanged"), "skipped": count("skipped")}


@api.route("POST", "/v1/erasures", Scope.OBSERVABILITY_DELETE, statuses=(202,))
def erase(services: Services, caller: Caller, body: wire.ErasureRequest) -> wire.ErasureStarted:
    """Start erasing a user."""
    return {"erasureId": services.removals.erase(caller.tenant, body.user_id)}


@api.route("GET", "/v1/erasures/{erasureId}", Scope.OBSERVABILITY_DELETE)
def erasure_status(services: Services, caller: Caller, erasure_id: str) -> wire.ErasureStatus:
    """See whether an erasure is done, and what it has removed so far."""
    done, removed = services.removals.progress(caller.tenant, erasure_id)
    return {"status": "done" if done else "pending", "removed": wire.removed_json(removed) if removed else None}
