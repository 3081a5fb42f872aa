// Splits a long list into batches, so that each request stays within the API's limits.

import { encodeBody } from "./encoding.js";
import { ThumbtallyError } from "./errors.js";

const MAX_BODY_BYTES = 1024 * 1024;
/** A batch leaves this much of the body for the object round it and for a `parentId` that is added to it. */
const SPARE_BYTES = 512;

export const MAX_BATCH_ITEMS = 100;
export const MAX_DELETED_IDS = 1000;

export function jsonBytes(value: unknown): number {
  return new TextEncoder().encode(encodeBody(value)).length;
}

/** `reservedBytes` is the size of the other fields that are sent with each batch. */
export function* batches<T>(items: Iterable<T>, maxItems: number, reservedBytes = 0): Generator<T[]> {
  // A string is iterable too, and each of its letters would be taken for an id.
  const isList = typeof items !== "string" && Symbol.iterator in Object(items);
  if (!isList) throw new ThumbtallyError("Give a list, even of a single message, row or id.");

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
