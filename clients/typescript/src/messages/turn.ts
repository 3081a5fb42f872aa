// The one form in which a conversation is stored, whichever SDK its messages came from.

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
  if (typeof value === "string" && /^data:[^,]{0,200};base64,/.test(value)) return mediaStandIn(value.slice(5));
  if (!isObject(value)) return value;

  const isBytes = ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof Blob;
  const isNodeBuffer = value.type === "Buffer" && isList(value.data);
  if (isBytes || isNodeBuffer) return "[file]";

  const mediaType = value.mediaType ?? value.mimeType ?? value.media_type;
  const encoded = value.data ?? value.blob ?? value.base64 ?? value.base64Data;
  if (typeof mediaType === "string" && typeof encoded === "string") return mediaStandIn(mediaType);
  return value;
}

export function mediaStandIn(mediaType: string): string {
  if (mediaType.startsWith("image")) return "[image_url]";
  if (mediaType.startsWith("audio")) return "[input_audio]";
  return "[file]";
}
