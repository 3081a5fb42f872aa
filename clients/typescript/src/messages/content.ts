// Reads a message's content. The SDKs' parts have different types, so one reader serves them all.

import { attachmentStandIn, holdsStandIn, standInFor } from "./media.js";
import type { Json, Report, ToolCall, Turn } from "./turn.js";
import { isList, isObject, textOrJson, toolCall, UNREADABLE } from "./turn.js";

const TEXT_TYPES: unknown[] = ["text", "input_text", "output_text", "refusal"];
const CALL_TYPES = ["tool_use", "tool-call"];
const LEFT_OUT_TYPE = /^(reasoning|reasoning-file|thinking|redacted_thinking|compaction|custom|tool-approval-.*)$/;
const PROVIDER_TOOL_TYPE = /^\w+_tool_(use|result)$/;
/** A type is stored as a stand-in only if it looks like an identifier, since anything else may be a user's text. */
const TYPE_NAME = /^[\w.-]{1,200}$/;

/** What the AI SDK tells a model of a call that the user did not approve. */
export const DENIED = "Tool call execution denied.";

export class Content {
  readonly calls: ToolCall[] = [];
  readonly results: Turn[] = [];
  /** The text and the stand-ins, in order. */
  readonly #lines: string[] = [];
  readonly #report: Report;
  #hasStandIns = false;
  #hasProviderTool = false;
  #hasCitations = false;

  /** `given` is a string, a part, or a list of those. */
  constructor(given: unknown, report: Report) {
    this.#report = report;
    for (const part of [given ?? []].flat()) this.#addPart(part);
  }

  get hasText(): boolean {
    return this.#lines.length > 0;
  }

  asTurn(role: Turn["role"]): Turn {
    // Citations and a provider's own tools break an answer in mid-sentence, where its reader saw no line break.
    const isOneStream = role === "assistant" && !this.#hasStandIns && (this.#hasCitations || this.#hasProviderTool);
    const turn: Turn = { role };
    if (this.hasText) turn.content = this.#lines.join(isOneStream ? "" : "\n");
    if (this.calls.length > 0) turn.toolCalls = this.calls;
    if (this.#hasStandIns) turn.hasStandIns = true;
    return turn;
  }

  #addPart(part: unknown): void {
    if (typeof part === "string") {
      if (part) this.#lines.push(part);
    } else if (isObject(part) && typeof part.type === "string" && TYPE_NAME.test(part.type)) {
      this.#addTypedPart(part.type, part);
    } else {
      this.#addUnknown(UNREADABLE);
    }
  }

  #addTypedPart(type: string, part: Json): void {
    if (LEFT_OUT_TYPE.test(type)) return;
    if (PROVIDER_TOOL_TYPE.test(type) || part.providerExecuted === true) {
      this.#hasProviderTool = true;
    } else if (TEXT_TYPES.includes(type)) {
      this.#addText(part);
    } else if (CALL_TYPES.includes(type)) {
      this.calls.push(toolCall(part.toolCallId ?? part.id, part.toolName ?? part.name, part.input));
    } else if (type === "tool_result") {
      this.results.push(resultTurn(part.tool_use_id, part.content, this.#report));
    } else if (type === "tool-result") {
      // The AI SDK marks only the call of a provider's tool. Its result follows in the same message.
      if (!this.#hasProviderTool) this.results.push(aiSdkResult(part, this.#report));
    } else {
      this.#addMedia(type, part);
    }
  }

  #addText(part: Json): void {
    const text = part.text ?? part.refusal;
    if (typeof text !== "string") {
      this.#addUnknown(UNREADABLE);
      return;
    }
    if (text) this.#lines.push(text);
    if (isList(part.citations) && part.citations.length > 0) this.#hasCitations = true;
  }

  #addMedia(type: string, part: Json): void {
    const standIn = standInFor(part);
    if (standIn) {
      this.#addStandIn(standIn);
    } else {
      this.#addUnknown(`[${type}]`);
    }
  }

  #addUnknown(standIn: string): void {
    this.#report("A part that cannot be read is stored as a stand-in.");
    this.#addStandIn(standIn);
  }

  #addStandIn(standIn: string): void {
    this.#lines.push(standIn);
    this.#hasStandIns = true;
  }
}

/** The turn for what a tool gave: text, a list of parts, or any other value, which becomes JSON. */
export function resultTurn(callId: unknown, output: unknown, report: Report): Turn {
  if (output != null && !isPartList(output)) return valueTurn(callId, output);
  return withCallId(new Content(output, report).asTurn("tool"), callId);
}

/** The turn for a result that is never a list of parts, whatever it looks like. */
export function valueTurn(callId: unknown, value: unknown): Turn {
  const turn: Turn = { role: "tool", content: textOrJson(value) };
  if (typeof value !== "string" && holdsStandIn(turn.content ?? "")) turn.hasStandIns = true;
  return withCallId(turn, callId);
}

function withCallId(turn: Turn, callId: unknown): Turn {
  if (callId != null) turn.toolCallId = textOrJson(callId);
  return turn;
}

function isPartList(value: unknown): boolean {
  if (!isList(value) || !value.every(isObject)) return false;
  return value.some((part) => TEXT_TYPES.includes(part.type) || attachmentStandIn(part));
}

function aiSdkResult({ toolCallId, output }: Json, report: Report): Turn {
  if (!isObject(output)) return valueTurn(toolCallId, output);
  if (output.type === "execution-denied") return valueTurn(toolCallId, output.reason ?? DENIED);
  if (output.type === "content") return withCallId(new Content(output.value, report).asTurn("tool"), toolCallId);
  return valueTurn(toolCallId, output.value);
}
