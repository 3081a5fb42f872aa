"""Builds the OpenAPI document from the routes and their models."""

from functools import cache
from http import HTTPStatus
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic.alias_generators import to_camel

from thumbtally.http.routes import Route
from thumbtally.model.limits import PATH_ID
from thumbtally.model.records import SCALAR_FIELDS
from thumbtally.schemas.base import ErrorResponse
from thumbtally.schemas.filters import FilterParameters

Json = dict[str, Any]

_RATER_HEADER = {
    "name": "X-On-Behalf-Of",
    "in": "header",
    "description": "The rater, where the credential is a secret key.",
    "schema": {"type": "string", "maxLength": 200},
}
_SECURITY_SCHEMES = {
    "key": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
    "bearer": {"type": "http", "scheme": "bearer"},
}


@cache
def build_document(routes: tuple[Route, ...]) -> Json:
    schemas, components = _json_schemas(routes)
    paths: dict[str, Json] = {}
    for route in routes:
        operations = paths.setdefault(route.path, {})
        operations[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Thumbtally", "version": "1"},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": _SECURITY_SCHEMES},
    }


def _json_schemas(routes: tuple[Route, ...]) -> tuple[dict[Any, Json], Json]:
    """The schema of each model that the routes use, and the components that those schemas refer to."""
    models: list[Any] = [ErrorResponse]
    models += [route.response_model for route in routes]
    models += [route.body_model for route in routes if route.body_model]
    by_model_and_mode, shared = TypeAdapter.json_schemas(
        [(model, "validation", TypeAdapter(model)) for model in dict.fromkeys(models)],
        ref_template="#/components/schemas/{model}",
    )
    return {model: schema for (model, _), schema in by_model_and_mode.items()}, shared["$defs"]


def _operation(route: Route, schemas: dict[Any, Json]) -> Json:
    responses = {}
    for status in sorted({*route.statuses, *_usual_error_statuses(route)}):
        model = route.response_model if status < 400 else ErrorResponse
        responses[str(status)] = {"description": HTTPStatus(status).phrase, "content": _json_content(schemas[model])}
    operation: Json = {
        "operationId": to_camel(route.name),
        "summary": route.function.__doc__,
        "parameters": _parameters(route),
        "responses": responses,
        "security": [],
    }
    if route.scopes:
        operation["security"] = [{name: []} for name in _SECURITY_SCHEMES]
        operation["description"] = f"Needs the scope {' or '.join(route.scopes)}."
    if route.takes_tickets:
        operation["description"] += " It also takes a ticket."
    if route.body_model:
        operation["requestBody"] = {"required": True, "content": _json_content(schemas[route.body_model])}
    return operation


def _json_content(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}


def _usual_error_statuses(route: Route) -> list[int]:
    if route.scopes is None:
        return [413]
    statuses = [400, 401, 403, 413, 500, 503]
    if route.path_parameters:
        statuses.append(404)
    if route.body_model:
        statuses.append(409)
    if route.method in ("GET", "DELETE"):
        statuses.append(422)
    return statuses


def _parameters(route: Route) -> list[Json]:
    path_id = {"type": "string", "pattern": f"^{PATH_ID.pattern}$"}
    parameters: list[Json] = []
    for name in route.path_parameters:
        parameters.append({"name": name, "in": "path", "required": True, "schema": path_id})
    if route.query_model:
        parameters += _query_parameters(route.query_model)
    if route.scopes:
        parameters.append(_RATER_HEADER)
    return parameters


def _query_parameters(model: type[BaseModel]) -> list[Json]:
    model_schema = model.model_json_schema()
    required = model_schema.get("required", ())
    parameters = [
        {"name": name, "in": "query", "required": name in required, "schema": _without_null(schema)}
        for name, schema in model_schema["properties"].items()
    ]
    if issubclass(model, FilterParameters):
        other_filters = [name for name, field in SCALAR_FIELDS.items() if field not in model.model_fields]
        parameters += [{"name": name, "in": "query", "schema": {"type": "string"}} for name in other_filters]
    return parameters


def _without_null(schema: Json) -> Json:
    """A query cannot spell null. An optional parameter is left out instead."""
    first_choice: Json = schema.get("anyOf", [{}])[0]
    return first_choice | {key: value for key, value in schema.items() if key != "anyOf" and value is not None}
