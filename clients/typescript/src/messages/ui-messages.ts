// The AI SDK's UI messages. One of them holds every step of an answer, with each tool's result inside its call.

import { chatTurns, roleOf } from "./chat-messages.js";
import { DENIED, valueTurn } from "./content.js";
import { isObject, type Json, type Report, type Turn } from "./turn.js";

/** The model is not given these parts. */
const DISPLAY_TYPE = /^(source|data)-/;

export function uiTurns(message: Json, parts: unknown[], report: Report): Turn[] {
  const role = roleOf(message);
  const turns: Turn[] = [];
  let step: unknown[] = [];
  for (const part of parts) {
    if (!isObject(part) || (part.type !== "step-start" && part.type !== "steering-message")) {
      step.push(part);
      continue;
    }
    turns.push(...stepTurns(role, step, report));
    step = [];
    if (part.type === "steering-message") turns.push(...chatTurns({ role: "user", content: part.parts }, report));
  }
  turns.push(...stepTurns(role, step, report));
  return turns;
}

function stepTurns(role: Turn["role"], parts: unknown[], report: Report): Turn[] {
  const content: unknown[] = [];
  const results: Turn[] = [];
  for (const part of parts) {
    if (!isObject(part) || typeof part.type !== "string") {
      content.push(part);
    } else if (part.type === "dynamic-tool" || part.type.startsWith("tool-")) {
      if (part.state !== "input-streaming") content.push(callPart(part.type, part));
      if (part.providerExecuted !== true) results.push(...toolResult(part));
    } else if (!DISPLAY_TYPE.test(part.type)) {
      // The model message of the same text has no citations, and the two must be stored alike.
      content.push({ ...part, citations: undefined });
    }
  }
  if (content.length === 0) return [];
  return [...chatTurns({ role, content }, report), ...results];
}

function callPart(type: string, part: Json): Json {
  const toolName = part.toolName ?? type.slice("tool-".length);
  return { ...part, type: "tool-call", toolName, input: part.input ?? part.rawInput };
}

function toolResult(part: Json): Turn[] {
  if (part.state === "output-available") return [valueTurn(part.toolCallId, part.output)];
  if (part.state === "output-error") return [valueTurn(part.toolCallId, part.errorText)];
  if (isObject(part.approval) && part.approval.approved === false) {
    return [valueTurn(part.toolCallId, part.approval.reason ?? DENIED)];
  }
  return [];
}
