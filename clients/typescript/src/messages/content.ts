// Reads a message's content. The SDKs' parts have different types, so one reader serves them all.

import {
  isList,
  isObject,
  type Json,
  mediaStandIn,
  textOrJson,
  toolCall,
  type ToolCall,
  type Turn,
  UNREADABLE,
} from "./turn.js";

const TEXT_TYPES = ["text", "input_text", "output_text", "refusal"];
const CALL_TYPES = ["tool_use", "tool-call"];
const LEFT_OUT_TYPE = /^(reasoning|reasoning-file|thinking|redacted_thinking|compaction|custom|tool-approval-.*)$/;
const PROVIDER_TOOL_TYPE = /^\w+_tool_(use|result)$/;
const IMAGE_TYPE = /^(input_image|image|image[-_].*|computer_screenshot)$/;
const AUDIO_TYPE = /^(input_|output_)?audio$/;
const FILE_TYPE = /^(input_file|file|file-.*|document|media|video|video_url|container_upload)$/;
/** A type is stored as a stand-in only if it looks like an identifier, since anything else may be a user's text. */
const TYPE_NAME = /^[\w.-]{1,200}$/;

/** What the AI SDK tells a model of a call that the user did not approve. */
export const DENIED = "Tool call execution denied.";

export interface Content {
  /** The text and the stand-ins, in order. */
  lines: string[];
  separator: string;
  hasStandIns: boolean;
  calls: ToolCall[];
  results: Turn[];
}

export function readContent(given: unknown): Content {
  const content: Content = { lines: [], separator: "\n", hasStandIns: false, calls: [], results: [] };
  if (given == null) return content;
  for (const part of [given].flat()) addPart(content, part);
  return content;
}

export function turnOf(role: Turn["role"], content: Content): Turn {
  const turn: Turn = { role };
  let separator = "\n";
  if (role === "assistant") separator = content.separator;
  if (content.lines.length > 0) turn.content = content.lines.join(separator);
  if (content.calls.length > 0) turn.toolCalls = content.calls;
  if (content.hasStandIns) turn.hasStandIns = true;
  return turn;
}

export function resultTurn(callId: unknown, output: unknown): Turn {
  let content = output;
  if (output != null && !isPartList(output)) content = textOrJson(output);
  const turn = turnOf("tool", readContent(content));
  if (callId != null) turn.toolCallId = textOrJson(callId);
  return turn;
}

function isPartList(value: unknown): boolean {
  return isList(value) && value.every((part) => isObject(part) && typeof part.type === "string");
}

function addPart(content: Content, part: unknown): void {
  if (typeof part === "string") {
    if (part) content.lines.push(part);
    return;
  }
  if (!isObject(part) || typeof part.type !== "string" || !TYPE_NAME.test(part.type)) {
    addStandIn(content, UNREADABLE);
    return;
  }

  const type = part.type;
  if (LEFT_OUT_TYPE.test(type)) return;
  if (PROVIDER_TOOL_TYPE.test(type) || isProviderTool(content, part)) {
    // The provider splits one streamed text round its own tools.
    content.separator = "";
  } else if (TEXT_TYPES.includes(type)) {
    addText(content, part);
  } else if (CALL_TYPES.includes(type)) {
    content.calls.push(toolCall(part.toolCallId ?? part.id, part.toolName ?? part.name, part.input));
  } else if (type === "tool_result") {
    content.results.push(resultTurn(part.tool_use_id, part.content));
  } else if (type === "tool-result") {
    content.results.push(resultTurn(part.toolCallId, aiSdkOutput(part.output)));
  } else {
    addStandIn(content, standInFor(type, part));
  }
}

/** The AI SDK marks the call of such a tool, and not its result, which follows in the same message. */
function isProviderTool(content: Content, part: Json): boolean {
  if (part.providerExecuted === true) return true;
  return part.type === "tool-result" && content.separator === "";
}

function addText(content: Content, part: Json): void {
  const text = part.text ?? part.refusal;
  if (typeof text !== "string") {
    addStandIn(content, UNREADABLE);
    return;
  }
  if (text) content.lines.push(text);
  // Anthropic splits one streamed text round each citation.
  if (isList(part.citations) && part.citations.length > 0) content.separator = "";
}

function addStandIn(content: Content, standIn: string): void {
  content.lines.push(standIn);
  content.hasStandIns = true;
}

function standInFor(type: string, part: Json): string {
  if (IMAGE_TYPE.test(type)) return mediaStandIn("image");
  if (AUDIO_TYPE.test(type)) return mediaStandIn("audio");
  if (!FILE_TYPE.test(type)) return `[${type}]`;
  if (typeof part.mediaType === "string") return mediaStandIn(part.mediaType);
  return mediaStandIn("application");
}

function aiSdkOutput(output: unknown): unknown {
  if (!isObject(output)) return output;
  if (output.type === "execution-denied") return output.reason ?? DENIED;
  if (output.type === "content") return output.value;
  return textOrJson(output.value);
}
