"""The OpenAPI description keeps every route, parameter, field, choice and status of release 3302945."""

import copy

import pytest

from tests.compatibility.recordings import read_json

RELEASED = read_json("openapi")


def contents(document):
    """Each thing that it offers, by its path. Schemas' names and the order of alternatives play no part."""
    found = set()

    def walk(schema, *path, inside=()):
        if (reference := schema.get("$ref")) and reference not in inside:
            walk(document["components"]["schemas"][reference.rpartition("/")[2]], *path, inside=(*inside, reference))
        for alternative in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
            walk(alternative, *path, inside=inside)
        for name, inner in schema.get("properties", {}).items():
            found.add((*path, name, "required" if name in schema.get("required", ()) else "optional"))
            found.add((*path, name))
            walk(inner, *path, name, inside=inside)
        if "items" in schema:
            walk(schema["items"], *path, "[]", inside=inside)
        if "type" in schema:
            found.add((*path, f":{schema['type']}"))
            found.update((*path, f"={choice}") for choice in schema.get("enum", ()))
            if "enum" in schema:
                found.add((*path, "closed"))

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method} {path}"
            found.add((route, operation["operationId"]))
            for each in operation["parameters"]:
                place = (route, "request", each["in"], each["name"])
                found.update({place, (*place, "required" if each.get("required") else "optional")})
                walk(each["schema"], *place)
            for name, part in {"request": operation.get("requestBody", {}), **operation["responses"]}.items():
                found.add((route, name))
                walk(part.get("content", {}).get("application/json", {}).get("schema", {}), route, name)
    return found


def breaks(document):
    before, today = contents(RELEASED), contents(document)

    def is_harmless(path):
        """A request may need less and take more than it did, and an answer may promise more."""
        is_opened = path[-1][0] == "=" and (*path[:-1], "closed") not in today
        return is_opened or path[-1] in ("closed", "required" if path[1] == "request" else "optional")

    lost = [path for path in before - today if not is_harmless(path)]
    demanded = [path for path in today - before if path[1] == "request" and path[-1] == "required"]
    parents = {path[:-1] for path in before} | before
    return sorted(lost + [path for path in demanded if path[:-2] in parents])


def test_nothing_is_lost(tenant):
    assert breaks(tenant.client().get("/openapi.json").json()) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda document: document["paths"]["/v1/erasures"].clear(),
        lambda document: document["paths"]["/v1/import"]["post"]["responses"].pop("409"),
        lambda document: document["paths"]["/v1/feedback"]["get"]["parameters"].pop(0),
        lambda document: document["paths"]["/v1/feedback"]["get"]["parameters"][0].update(required=True),
        lambda document: document["components"]["schemas"]["NewMessage"]["properties"].pop("content"),
        lambda document: document["components"]["schemas"]["NewMessage"]["properties"]["role"]["enum"].pop(),
        lambda document: document["components"]["schemas"]["NewMessage"]["required"].append("content"),
        lambda document: document["components"]["schemas"]["Error"]["required"].pop(),
    ],
)
def test_a_loss_is_seen(damage):
    document = copy.deepcopy(RELEASED)
    damage(document)
    assert breaks(document)
