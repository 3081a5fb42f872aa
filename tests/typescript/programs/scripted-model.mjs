// The AI SDK's mock model, which streams one list of parts for each step.

import { setTimeout as sleep } from "node:timers/promises";

import { readUIMessageStream } from "ai";
import { MockLanguageModelV4 } from "ai/test";

/** As a part, it makes the model say nothing more. An error as a part breaks the stream, and as a step is thrown. */
export const HANG = Symbol("hang");

export const says = (...deltas) => [
  { type: "text-start", id: "t" },
  ...deltas.map((delta) => ({ type: "text-delta", id: "t", delta })),
  { type: "text-end", id: "t" },
];

export const thinks = (delta) => ["start", "delta", "end"].map((at) => ({ type: `reasoning-${at}`, id: "r", delta }));

export const calls = (toolCallId, toolName, input) => ({
  type: "tool-call",
  toolCallId,
  toolName,
  input: JSON.stringify(input),
});

export const finish = (reason = "stop") => ({
  type: "finish",
  finishReason: { unified: reason },
  usage: { inputTokens: { total: 10 }, outputTokens: { total: 3 } },
});

export function scriptedModel(steps, modelId = "scripted") {
  const remaining = [...steps];
  async function doStream() {
    const step = remaining.shift();
    if (step instanceof Error) throw step;
    return { stream: ReadableStream.from(partsOf(step)) };
  }
  return new MockLanguageModelV4({ modelId, doStream });
}

async function* partsOf(step) {
  for (const part of step) {
    if (part === HANG) await new Promise(() => {});
    if (part instanceof Error) {
      // A stream that breaks discards what it holds, so the earlier parts get time to pass.
      await sleep(20);
      throw part;
    }
    yield part;
  }
}

/** What `useChat` makes of the response. */
export async function uiMessageOf(stream, earlier) {
  let last;
  for await (const message of readUIMessageStream({ stream, message: structuredClone(earlier) })) last = message;
  return JSON.parse(JSON.stringify(last));
}
