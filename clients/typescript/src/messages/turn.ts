// The one form in which a conversation is stored, whichever SDK its messages came from.

import { attachmentStandIn, withoutDataUrls } from "./media.js";

export type Json = Record<string, unknown>;

export interface ToolCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
}

/** One stored message. Its other fields, such as `id` and `metadata`, are the API's. */
export interface Turn extends Json {
  role: "user" | "assistant" | "system" | "tool";
  content?: string;
  toolCalls?: ToolCall[];
  toolCallId?: string;
  hasStandIns?: true;
}

/** Hears of each part that could not be stored as it was given. The sentence must hold no user's text. */
export type Report = (problem: string) => void;

export const UNREADABLE = "[unreadable]";

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is unknown[] {
  return Array.isArray(value);
}

export function toolCall(id: unknown, name: unknown, input: unknown): ToolCall {
  let text = "{}";
  if (input != null && input !== "") text = textOrJson(input);
  return { id: textOrJson(id ?? name), type: "function", function: { name: textOrJson(name), arguments: text } };
}

/** Text stays as it is, and any other value becomes compact JSON. */
export function textOrJson(value: unknown): string {
  if (typeof value === "string") return value;
  try {
    return toJson(value);
  } catch {
    return UNREADABLE;
  }
}

/** It throws for a value that refers to itself. */
export function toJson(value: unknown): string {
  // The type says that the result is always a string, but it is undefined for a function or a symbol.
  const json = JSON.stringify(value, withoutAttachments) as string | undefined;
  return json ?? "null";
}

/** A tool's result or a message's metadata can hold a file as bytes, as a data URL, or as MCP's content. */
function withoutAttachments(_name: string, value: unknown): unknown {
  if (typeof value === "bigint") return value.toString();
  if (typeof value === "string") return withoutDataUrls(value);
  if (isObject(value)) return attachmentStandIn(value) ?? value;
  return value;
}
