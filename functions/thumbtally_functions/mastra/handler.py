"""Mastra's routes, but for those in `reading`."""

from thumbtally.errors import InvalidInput
from thumbtally.http.api import Api
from thumbtally.model.permissions import REVIEWING, Caller, Scope
from thumbtally.wiring import Services
from thumbtally_functions.mastra import wire


def _reading() -> Api:
    from thumbtally_functions.mastra import reading

    return reading.api


api = Api(wire.render_error, rest=_reading)
handle = api.handle


@api.route("POST", wire.FEEDBACK, Scope.FEEDBACK_WRITE, Scope.OBSERVABILITY_WRITE)
def create(services: Services, caller: Caller, body: wire.Create) -> wire.Json:
    services.records.create(caller, body.feedback.as_feedback())
    return {"success": True}


@api.route("GET", wire.FEEDBACK + "/{feedbackId+}", Scope.OBSERVABILITY_READ)
def get(services: Services, caller: Caller, feedback_id: str) -> wire.Json:
    return {"feedback": services.records.get(caller.tenant, feedback_id).as_json()}


@api.route("PUT", wire.FEEDBACK + "/{feedbackId+}", Scope.FEEDBACK_WRITE, Scope.OBSERVABILITY_WRITE)
def replace(services: Services, caller: Caller, feedback_id: str, body: wire.Create) -> wire.Json:
    if body.feedback.feedback_id != feedback_id:
        raise InvalidInput("feedback.feedbackId", "must be the id in the path")
    services.records.create(caller, body.feedback.as_feedback(), in_place=True)
    return {"success": True}


@api.route("DELETE", wire.FEEDBACK, Scope.OBSERVABILITY_DELETE)
def delete(services: Services, caller: Caller, body: wire.Delete) -> wire.Json:
    only_with = {"organization_id": body.organization_id, "resource_id": body.resource_id}
    services.records.delete(caller.tenant, body.feedback_ids, **only_with)
    return {"success": True}


@api.route("PATCH", wire.FEEDBACK + "/{feedbackId+}/review-status", *REVIEWING)
def review(services: Services, caller: Caller, feedback_id: str, body: wire.Review) -> wire.Json:
    return services.records.review(caller.tenant, feedback_id, body.review_status).as_json()
