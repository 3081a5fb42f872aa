"""Tool definitions, which are stored in the form of OpenAI's Chat Completions."""

from typing import Any

from thumbtally.schemas.sdks.values import Fields

_SCHEMA_FIELDS = ("input_schema", "parameters", "parameters_json_schema")
_CREDENTIAL_FIELDS = ("authorization", "headers")


def as_definition(tool: Fields) -> dict[str, Any]:
    """A tool that the provider runs stays as it is, but for the credentials that an MCP server's definition holds."""
    schema_field = next((name for name in _SCHEMA_FIELDS if name in tool), None)
    is_flat_function = "name" in tool and (schema_field or tool.get("type") == "function")
    if not is_flat_function:
        return {name: value for name, value in tool.items() if name not in _CREDENTIAL_FIELDS}
    function = {"name": tool["name"]}
    if tool.get("description"):
        function["description"] = tool["description"]
    if schema_field and tool[schema_field] is not None:
        function["parameters"] = tool[schema_field]
    return {"type": "function", "function": function}
