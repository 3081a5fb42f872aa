// Tool definitions, which are stored as OpenAI's Chat Completions takes them.

import { copyOrUndefined, isShallowTool } from "./fields.js";
import { isList, isObject, type Json, type Report } from "./turn.js";

export function toToolDefinitions(tools: unknown, report: Report): Json[] {
  if (tools == null) return [];
  if (!isList(tools)) {
    report("The tools are not a list of definitions, and are left out.");
    return [];
  }
  const definitions: Json[] = [];
  for (const tool of tools) {
    const copy = copyOrUndefined(tool);
    const definition = isObject(copy) && definitionOf(copy);
    if (definition && isShallowTool(definition)) {
      definitions.push(definition);
    } else {
      report("A tool's definition cannot be read or is nested too deep, and is left out.");
    }
  }
  return definitions;
}

function definitionOf(tool: Json): Json {
  const isFlatFunction = tool.type === "function" && !("function" in tool);
  if (!isFlatFunction && !("input_schema" in tool)) return withoutCredentials(tool);

  const definition: Json = { name: tool.name };
  const parameters = tool.parameters ?? tool.input_schema ?? tool.inputSchema;
  if (tool.description != null) definition.description = tool.description;
  if (parameters != null) definition.parameters = parameters;
  return { type: "function", function: definition };
}

/** A provider's own tool, such as an MCP server, can hold a secret. The AI SDK keeps its settings in `args`. */
function withoutCredentials(tool: Json): Json {
  delete tool.authorization;
  delete tool.headers;
  if (isObject(tool.args)) withoutCredentials(tool.args);
  return tool;
}
