// Splits a long list into batches, so that each request stays within the API's limits.

import { encodeBody } from "./encoding.js";
import { ThumbtallyError } from "./errors.js";
import type { NewMessage, Registered } from "./types.js";

const MAX_BODY_BYTES = 1024 * 1024;
/** A batch leaves this much of the body for the object round it and for a `parentId` that is added to it. */
const SPARE_BYTES = 512;

export const MAX_BATCH_ITEMS = 100;
export const MAX_DELETED_IDS = 1000;

export function jsonBytes(value: unknown): number {
  return new TextEncoder().encode(encodeBody(value)).length;
}

function requireList(items: Iterable<unknown>): void {
  // A string is iterable too, and each of its letters would be taken for an id.
  const isList = typeof items !== "string" && Symbol.iterator in Object(items);
  if (!isList) throw new ThumbtallyError("Give a list, even of a single message, row or id.");
}

/** `reservedBytes` is the size of the other fields that are sent with each batch. */
export function* batches<T>(items: Iterable<T>, maxItems: number, reservedBytes = 0): Generator<T[]> {
  requireList(items);
  const maxBytes = MAX_BODY_BYTES - SPARE_BYTES - reservedBytes;
  let batch: T[] = [];
  let batchBytes = 0;
  for (const item of items) {
    const itemBytes = jsonBytes(item) + ",".length;
    const isFull = batch.length === maxItems || batchBytes + itemBytes > maxBytes;
    if (isFull && batch.length > 0) {
      yield batch;
      batch = [];
      batchBytes = 0;
    }
    batch.push(item);
    batchBytes += itemBytes;
  }
  if (batch.length > 0) yield batch;
}

/** As long as an id that the server makes. */
const MADE_ID = "x".repeat(32);

function isSystemPrompt(message: NewMessage | undefined): boolean {
  return message?.role === "system" || message?.role === "developer";
}

/** Sends a history in batches. Only the order within one request ties a message with no id to those before it. */
export async function registerInBatches(
  messages: Iterable<NewMessage>,
  reservedBytes: number,
  send: (batch: NewMessage[]) => Promise<Registered[]>,
): Promise<Registered[]> {
  requireList(messages);
  const given = [...messages];
  const systemIdBytes = jsonBytes(given.filter(isSystemPrompt).map((message) => message.id ?? MADE_ID));
  const allBatches = [...batches(given, MAX_BATCH_ITEMS, reservedBytes + systemIdBytes)];
  // Without messages, one request is still needed to add the members.
  if (allBatches.length === 0) allBatches.push([]);

  const registered: Registered[] = [];
  for (const batch of allBatches) {
    const previous = given[registered.length - 1];
    const first = batch[0];
    if (previous && first && !(previous.id && first.id) && first.parentId === undefined) {
      batch[0] = { ...first, parentId: registered.at(-1)?.id };
      const systemIds = registered.filter((_, index) => isSystemPrompt(given[index])).map(({ id }) => id);
      if (systemIds.length > 0) batch[0].systemIds ??= systemIds;
    }
    registered.push(...(await send(batch)));
  }
  return registered;
}
