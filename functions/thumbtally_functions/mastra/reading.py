"""Mastra's routes that list and count."""

from thumbtally.http.api import Api
from thumbtally.model.permissions import Caller, Scope
from thumbtally.usecases.queries import visible_to
from thumbtally.wiring import Services
from thumbtally_functions.mastra import listing, olap, wire

api = Api(wire.render_error)


@api.route("GET", wire.FEEDBACK, Scope.OBSERVABILITY_READ, Scope.FEEDBACK_WRITE)
def list_feedback(services: Services, caller: Caller, query: listing.ListQuery) -> wire.Json:
    filters = visible_to(caller, query.as_filter())
    query.require_one_mode()
    read = listing.page if query.mode == "page" else listing.delta
    return read(services.queries, caller.tenant, filters, query)


@api.route("POST", wire.FEEDBACK + "/aggregate", Scope.OBSERVABILITY_READ)
def aggregate(services: Services, caller: Caller, body: olap.Aggregate) -> wire.Json:
    return olap.aggregate(services.queries.engine(caller.tenant), body)


@api.route("POST", wire.FEEDBACK + "/breakdown", Scope.OBSERVABILITY_READ)
def breakdown(services: Services, caller: Caller, body: olap.Breakdown) -> wire.Json:
    return olap.breakdown(services.queries.engine(caller.tenant), body)


@api.route("POST", wire.FEEDBACK + "/timeseries", Scope.OBSERVABILITY_READ)
def time_series(services: Services, caller: Caller, body: olap.TimeSeries) -> wire.Json:
    return olap.time_series(services.queries.engine(caller.tenant), body)


@api.route("POST", wire.FEEDBACK + "/percentiles", Scope.OBSERVABILITY_READ)
def percentiles(services: Services, caller: Caller, body: olap.Percentiles) -> wire.Json:
    return olap.percentiles(services.queries.engine(caller.tenant), body)
