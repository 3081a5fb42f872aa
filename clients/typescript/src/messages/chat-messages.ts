// A message with a role and a content: ours, OpenAI's, Anthropic's, or one of the AI SDK's model messages.

import { Content, resultTurn } from "./content.js";
import { isObject, type Json, type Report, toolCall, type ToolCall, type Turn } from "./turn.js";

const ROLES = new Map<unknown, Turn["role"]>([
  ["user", "user"],
  ["assistant", "assistant"],
  ["system", "system"],
  ["developer", "system"],
  ["tool", "tool"],
  ["function", "tool"],
]);

/** The fields that become a turn's text and calls, and those of an SDK that are never stored. */
export const CHAT_FIELDS = [
  ...["role", "content", "refusal", "hasStandIns", "toolCalls", "tool_calls", "toolCallId", "tool_call_id"],
  ...["functionCall", "function_call", "reasoning", "reasoningContent", "reasoning_content", "annotations", "audio"],
  ...["parsed", "phase", "cache_control", "providerOptions", "providerMetadata"],
];

export function roleOf(message: Json): Turn["role"] {
  const role = ROLES.get(message.role);
  if (!role) throw new TypeError("The role is unknown.");
  return role;
}

/** The results that a message holds come first. A message of nothing but reasoning makes no turn. */
export function chatTurns(message: Json, report: Report): Turn[] {
  const role = roleOf(message);
  // Functions came before tools and had no ids, so the function's name links a call to its result.
  const callId = message.role === "function" ? message.name : (message.toolCallId ?? message.tool_call_id);
  if (role === "tool" && callId != null) return [withStandInMark(resultTurn(callId, message.content, report), message)];

  let content = new Content(message.content, report);
  if (!content.hasText && message.refusal) content = new Content(message.refusal, report);
  content.calls.push(...listedCalls(message));

  const hadParts = Array.isArray(message.content) && message.content.length > 0;
  if (hadParts && !content.hasText && content.calls.length === 0) return content.results;
  return [...content.results, withStandInMark(content.asTurn(role), message)];
}

function withStandInMark(turn: Turn, message: Json): Turn {
  if (message.hasStandIns === true) turn.hasStandIns = true;
  return turn;
}

function listedCalls(message: Json): ToolCall[] {
  const listed = [message.toolCalls ?? message.tool_calls ?? []].flat();
  const calls = listed.filter(isObject).map(listedCall);
  const legacyCall = message.functionCall ?? message.function_call;
  if (isObject(legacyCall)) calls.push(listedCall(legacyCall));
  return calls;
}

/** OpenAI's call of a function or of a custom tool, or a call as the AI SDK's results list it. */
function listedCall(call: Json): ToolCall {
  const target = [call.function, call.custom].find(isObject) ?? call;
  return toolCall(call.id ?? call.toolCallId, target.name ?? target.toolName, target.arguments ?? target.input);
}
