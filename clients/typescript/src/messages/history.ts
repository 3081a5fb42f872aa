// Turns a history, in the form of any SDK, into turns. They share nothing with it, so the host may change it afterwards.

import { CHAT_FIELDS, chatTurns } from "./chat-messages.js";
import { copyFields, isMessageField } from "./fields.js";
import { addResponseItem } from "./response-items.js";
import { isList, isObject, type Json, type Report, type Turn, UNREADABLE } from "./turn.js";
import { uiTurns } from "./ui-messages.js";

/** `messages` may be one string, as a Responses `input` or an AI SDK `prompt` may. */
export function toTurns(messages: unknown, report: Report): Turn[] {
  if (typeof messages === "string") return [{ role: "user", content: messages }];
  const turns: Turn[] = [];
  for (const [index, message] of listOf(messages).entries()) {
    try {
      addMessage(turns, message, report);
    } catch {
      report(`Message ${String(index)} cannot be read, so it is stored as ${UNREADABLE}.`);
      turns.push({ role: "user", content: UNREADABLE, hasStandIns: true });
    }
  }
  return turns;
}

/** Takes a string, text blocks, or the AI SDK's system messages. */
export function systemTurns(system: unknown, report: Report): Turn[] {
  if (!system) return [];
  const given = [system].flat();
  const areMessages = given.every((item) => isObject(item) && "role" in item);
  if (areMessages) return toTurns(given, report);
  return toTurns([{ role: "system", content: given }], report);
}

function listOf(given: unknown): unknown[] {
  if (given == null) return [];
  try {
    return [...(given as Iterable<unknown>)];
  } catch {
    // It is a single message, or else it will be found unreadable.
    return [given];
  }
}

function addMessage(turns: Turn[], message: unknown, report: Report): void {
  if (!isObject(message)) throw new TypeError("The message is not an object.");
  if (message.role == null || message.type === "additional_tools") {
    addResponseItem(turns, message, report);
    return;
  }

  let added;
  if (isList(message.parts)) {
    added = uiTurns(message, message.parts, report);
  } else {
    added = chatTurns(message, report);
  }
  const { parentId, ...fields } = copyFields(ownFields(message), report);
  const first = added[0];
  const last = added.at(-1);
  if (first && parentId !== undefined) first.parentId = parentId;
  if (last) Object.assign(last, fields);
  if (last?.role === "tool") delete last.name;
  turns.push(...added);
}

/** The message's fields that are not its text or its calls. */
function ownFields(message: Json): Json {
  let entries = Object.entries(message).filter(([name]) => !CHAT_FIELDS.includes(name));
  if (message.type === "message" || isList(message.parts)) {
    // The SDK made this id. The recorded answer has another, so only its text can match it.
    entries = entries.filter(([name]) => isMessageField(name) && name !== "id");
  }
  const isItemStatus = ["completed", "in_progress", "incomplete"].includes(message.status as string);
  if (isItemStatus) entries = entries.filter(([name]) => name !== "status");
  return Object.fromEntries(entries);
}
