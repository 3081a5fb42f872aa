// Each SDK's messages are stored in one form. The first cases are those of the server and the Python recorder.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { convertToModelMessages } from "ai";

import { assistant, call, client, startRecording, storedMessages, storedTools, turnOf, user } from "./recording.mjs";

async function assertStored(context, { name = "", messages, tools, stored, storedTools: expectedTools = null }) {
  const recording = startRecording(context);
  recording.say(messages, "Done.", { tools });
  assert.deepEqual((await recording.stored()).map(turnOf), [...stored, assistant("Done.")]);
  assert.deepEqual(await storedTools(recording.chat), expectedTools);
  assert.equal(recording.errors.length, name.includes("unknown") ? 1 : 0);
}

for (const sharedCase of JSON.parse(readFileSync(process.env.CASES, "utf8"))) {
  test(`${sharedCase.sdk}: ${sharedCase.name}`, (context) => assertStored(context, sharedCase));
}

test("the client keeps a step whole where it splits a long history", async () => {
  const prompts = Array.from({ length: 98 }, (_, number) => user(`Prompt ${number}`));
  const item = (id) => ({ type: "function_call", id: `fc_${id}`, call_id: id, name: "look", arguments: '{"a":1}' });
  const output = { type: "function_call_output", call_id: "1", output: "Found" };
  await client.registerMessages("long", [...prompts, assistant("Looking."), item("1"), item("2"), output]);
  const [prompt, step, last] = (await storedMessages("long")).slice(97);
  assert.deepEqual([step.content, step.toolCalls.length], ["Looking.", 2]);
  assert.deepEqual([step.parentId, last.parentId], [prompt.id, step.id]);
});

const STEP = { type: "step-start" };
const text = (words) => ({ type: "text", text: words });
const file = (mediaType) => ({ type: "file", mediaType, url: "https://files.invalid/1" });
const look = (toolCallId, state, fields) => ({ type: "tool-look", toolCallId, state, input: { a: 1 }, ...fields });
const looking = (...ids) => ({ role: "assistant", toolCalls: ids.map((id) => call(id, "look", '{"a":1}')) });
const result = (toolCallId, content) => ({ role: "tool", toolCallId, content });

/** The parts of one assistant message, and its turns. */
const AI_SDK_CASES = {
  "steps with results of each kind": [
    [
      ...[STEP, { type: "reasoning", text: "Hmm" }, look("1", "output-available", { output: "Found" })],
      { ...look("2", "output-available", { output: [{ type: "row", n: 1 }] }), type: "dynamic-tool", toolName: "look" },
      ...[STEP, look("3", "output-error", { errorText: "Broken" }), look("4", "output-available", { output: null })],
      ...[STEP, text("One"), text(""), text("Two")],
    ],
    [
      ...[looking("1", "2"), result("1", "Found"), result("2", '[{"type":"row","n":1}]')],
      ...[looking("3", "4"), result("3", "Broken"), result("4", "null"), assistant("One\nTwo")],
    ],
  ],
  "denied and unfinished calls": [
    [
      look("1", "output-denied", { approval: { id: "a", approved: false, reason: "No" } }),
      look("2", "approval-responded", { approval: { id: "b", approved: false } }),
      look("3", "input-streaming"),
    ],
    [looking("1", "2"), result("1", "No"), result("2", "Tool call execution denied.")],
  ],
  "the provider's own tools, sources and data": [
    [
      ...[text("It is "), look("1", "output-available", { output: "Found", providerExecuted: true }), text("mild.")],
      ...[
        { type: "source-url", sourceId: "s", url: "https://files.invalid/1" },
        { type: "data-chart", data: [1] },
      ],
    ],
    [assistant("It is mild.")],
  ],
  media: [
    [file("image/png"), file("audio/wav"), file("application/pdf")],
    [assistant("[image_url]\n[input_audio]\n[file]", { hasStandIns: true })],
  ],
  "a steering message": [
    [STEP, text("One"), { type: "steering-message", id: "s", parts: [text("Faster")] }, STEP, text("Two")],
    [assistant("One"), user("Faster"), assistant("Two")],
  ],
};

for (const [name, [parts, turns]] of Object.entries(AI_SDK_CASES)) {
  const messages = [
    { id: "q", role: "user", parts: [text("Go")] },
    { id: "a", role: "assistant", parts },
  ];
  const stored = [user("Go"), ...turns];
  test(`UI messages: ${name}`, (context) => assertStored(context, { messages, stored }));
  test(`model messages: ${name}`, async (context) => {
    await assertStored(context, { messages: await convertToModelMessages(messages), stored });
  });
}
