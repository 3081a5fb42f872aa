"""What `npm run generate` writes from the OpenAPI document."""

import json

import pytest

from tests.typescript.node_app import PACKAGE, TSC, attempt, copy_of_package, require_tools, run

GENERATE = ["node", "scripts/generate.js"]
TEXT = {"type": "string"}
USE_OF_NEW_ROUTE = """
import { Client } from "./index.js";

const client = new Client({
  fetch: async (url, { method, body }) => Response.json({ echo: JSON.stringify([method, url, JSON.parse(`${body}`)]) }),
});
const response = await client.addNote("a/b", { text: "Hello", from: new Date(0) });
console.log(response.echo satisfies string);

// @ts-expect-error The body needs its text.
void (() => client.addNote("a", {}));
"""


def json_object(required, **properties):
    return {
        "content": {"application/json": {"schema": {"type": "object", "required": required, "properties": properties}}}
    }


def add_route(package, operation_id):
    document = package.with_name("openapi.json")
    api = json.loads(document.read_text())
    operation = {
        "operationId": operation_id,
        "parameters": [
            {"name": "noteId", "in": "path", "required": True, "schema": TEXT},
            {"name": "from", "in": "query", "schema": TEXT},
        ],
        "requestBody": {"required": True, **json_object(["text"], text=TEXT, idempotencyKey=TEXT)},
        "responses": {"201": {"description": "Added", **json_object(["echo"], echo=TEXT)}},
    }
    api["paths"]["/v1/throwaway/{noteId}"] = {"post": operation}
    document.write_text(json.dumps(api))


def test_the_generated_files_are_current():
    require_tools()
    run([*GENERATE, "--check"], PACKAGE)


@pytest.mark.slow
def test_a_new_route_makes_the_files_stale_and_then_gets_a_typed_method(tmp_path):
    package = copy_of_package(tmp_path)
    add_route(package, "addNote")
    stale = attempt([*GENERATE, "--check"], package)
    assert (stale.returncode, stale.stderr.count("is stale")) == (1, 3)

    run(["npm", "run", "generate"], package)
    (package / "src" / "use.ts").write_text(USE_OF_NEW_ROUTE)
    run(["node", TSC], package)
    method, url, body = json.loads(run(["node", "dist/use.js"], package))
    assert (method, url) == ("POST", "http://127.0.0.1:8080/v1/throwaway/a%2Fb?from=1970-01-01T00%3A00%3A00.000Z")
    assert len(body.pop("idempotencyKey")) == 32
    assert body == {"text": "Hello"}


@pytest.mark.slow
def test_a_new_route_cannot_take_the_name_of_a_handwritten_method(tmp_path):
    package = copy_of_package(tmp_path)
    add_route(package, "iterMessagePages")
    refused = attempt(GENERATE, package)
    assert refused.returncode == 1
    assert "POST /v1/throwaway/{noteId} needs another operationId" in refused.stderr
