"""The native API's routes that list and count."""

from thumbtally.http.api import Api
from thumbtally.http.paging import changes_after, take_page, write_cursor
from thumbtally.model.limits import PAGE
from thumbtally.model.permissions import Caller, Scope
from thumbtally.wiring import Services
from thumbtally_functions.api import changes_wire, figures_wire, lists, messages_wire, wire
from thumbtally_functions.api.queries import (
    AgreementQuery,
    AnalyticsQuery,
    AnswersQuery,
    ChangesQuery,
    DecisionQuery,
    ListQuery,
    MeQuery,
    MessagesQuery,
    OfOneType,
    PageQuery,
)
from thumbtally_functions.api.reports import Reports

api = Api(wire.render_error)


@api.route("GET", "/v1/me", *Scope)
def me(services: Services, caller: Caller, query: MeQuery) -> wire.Me:
    """Say whose credential this is, and what it may do. A page that opens can have its first lists in the same call."""
    answer: wire.Me = {
        "tenant": caller.tenant,
        "scopes": sorted(caller.scopes),
        "userId": caller.user_id,
        "label": caller.label,
        "keyId": caller.key_id,
    }
    if "types" in query.included():
        answer["types"] = lists.type_page(services, caller, PageQuery())
    if "feedback" in query.included() and Scope.OBSERVABILITY_READ in caller.scopes:
        answer["feedback"] = lists.feedback_page(services, caller.tenant, ListQuery.model_validate({"limit": PAGE}))
    return answer


@api.route("GET", "/v1/conversations/{conversationId}/messages", Scope.OBSERVABILITY_READ)
def list_messages(
    services: Services, caller: Caller, conversation_id: str, query: MessagesQuery
) -> messages_wire.MessagePage:
    """List a conversation's messages, by sequence."""
    return lists.message_page(services, caller.tenant, conversation_id, query)


@api.route("GET", "/v1/feedback", Scope.OBSERVABILITY_READ)
def list_feedback(services: Services, caller: Caller, query: ListQuery) -> wire.FeedbackPage:
    """List live records, newest first."""
    return lists.feedback_page(services, caller.tenant, query)


@api.route("GET", "/v1/answers", Scope.OBSERVABILITY_READ)
def list_answers(services: Services, caller: Caller, query: AnswersQuery) -> messages_wire.AnswerPage:
    """List the answers that were there to rate, newest first, or draw a uniform sample of them."""
    return lists.answer_page(services, caller.tenant, query)


@api.route("GET", "/v1/changes", Scope.OBSERVABILITY_READ)
def list_changes(services: Services, caller: Caller, query: ChangesQuery) -> changes_wire.Changes:
    """List what was added, reviewed and removed after a cursor, in order."""
    log = services.queries.change_log(caller.tenant)
    if query.after is None:
        return {"changes": [], "cursor": write_cursor(*log.cursor_of_now()), "hasMore": False}
    events, cursor, has_more = log.changes(changes_after("after", query.after), query.limit)
    page, cut_at = take_page(((event.cursor, changes_wire.change_json(event)) for event in events), query.limit)
    return {"changes": page, "cursor": write_cursor(*cut_at or cursor), "hasMore": has_more or cut_at is not None}


def _reports(services: Services, caller: Caller, query: OfOneType) -> Reports:
    return Reports(services.queries.engine(caller.tenant), services.types.find(caller.tenant, query.feedback_type))


@api.route("GET", "/v1/analytics", Scope.OBSERVABILITY_READ)
def analytics(services: Services, caller: Caller, query: AnalyticsQuery) -> figures_wire.Analytics:
    """Count live records, by group and over time."""
    return _reports(services, caller, query).analytics(query)


@api.route("GET", "/v1/analytics/decision", Scope.OBSERVABILITY_READ)
def decide(services: Services, caller: Caller, query: DecisionQuery) -> figures_wire.Decision:
    """Decide between two values of a field, or between before and after a time. Each rater counts once."""
    return _reports(services, caller, query).decide(query)


@api.route("GET", "/v1/analytics/agreement", Scope.OBSERVABILITY_READ)
def agreement(services: Services, caller: Caller, query: AgreementQuery) -> figures_wire.Agreement:
    """Say how far the raters of the same messages agree, or two sources such as people and a judge."""
    return _reports(services, caller, query).agreement(query)


@api.route("GET", "/v1/types", *Scope)
def list_types(services: Services, caller: Caller, query: PageQuery) -> wire.TypePage:
    """List the built-in and defined types, then those that records merely have had."""
    return lists.type_page(services, caller, query)
