// `thumbtally/ai`, with the real `ai` package and its mock model.

import assert from "node:assert/strict";
import { test } from "node:test";

import { convertToModelMessages, isStepCount, tool } from "ai";
import { Client } from "thumbtally";
import { recordStreamText } from "thumbtally/ai";
import { z } from "zod";

import { call, contents, startRecording, storedTools, turnOf } from "./recording.mjs";
import { calls, finish, HANG, says, scriptedModel, thinks, uiMessageOf } from "./scripted-model.mjs";

const inputSchema = z.object({ city: z.string() });
const weather = tool({ description: "The weather.", inputSchema, execute: () => ({ degrees: 21 }) });
const asks = (text) => ({ id: "q", role: "user", parts: [{ type: "text", text }] });
const TOOL_STEP = [...says("Looking."), calls("c1", "weather", { city: "Lima" }), finish("tool-calls")];
const STEP_TURN = { role: "assistant", content: "Looking.", toolCalls: [call("c1", "weather", '{"city":"Lima"}')] };
const RESULT_TURN = { role: "tool", content: '{"degrees":21}', toolCallId: "c1" };

/** What a route does with the messages that `useChat` posts. */
async function route({ recorder, chat }, uiMessages, steps, { tools = { weather }, ...request } = {}) {
  const messages = await convertToModelMessages(uiMessages, { tools });
  const defaults = { model: scriptedModel(steps), messages, tools, stopWhen: isStepCount(5), onError: () => {} };
  return recordStreamText(recorder, chat, "ann", { ...defaults, ...request }, { environment: "production" });
}

async function readUntilText(stream) {
  const reader = stream.getReader();
  while ((await reader.read()).value.type !== "text-delta");
  return reader;
}

test("a call with a tool step is one request, and its ticket rates its last step", async (context) => {
  const recording = startRecording(context);
  const steps = [TOOL_STEP, [...thinks("Hmm"), ...says("It is ", "mild."), finish()]];
  const recorded = await route(recording, [asks("Lima?")], steps, { instructions: "Be brief." });
  const message = await uiMessageOf(recorded.toUIMessageStream());

  const messages = await recording.stored();
  assert.deepEqual(messages.map(turnOf), [
    { role: "system", content: "Be brief." },
    { role: "user", content: "Lima?" },
    STEP_TURN,
    RESULT_TURN,
    { role: "assistant", content: "It is mild." },
  ]);
  const { id, status, inputTokens, outputTokens, modelProvider } = messages.at(-1);
  assert.deepEqual([id, status, modelProvider], [recorded.answer.id, "complete", "mock-provider"]);
  assert.deepEqual([inputTokens, outputTokens], [20, 6]);
  const [{ function: definition }] = await storedTools(recording.chat);
  assert.deepEqual([definition.name, definition.parameters.required], ["weather", ["city"]]);
  assert.deepEqual([recording.requests.length, recording.errors], [1, []]);

  const vote = await new Client({ key: message.metadata.ticket }).rate(recording.chat, id, 1);
  assert.deepEqual([vote.modelId, vote.environment, vote.feedbackUserId], ["scripted", "production", "ann"]);
});

const failingTool = tool({ inputSchema, execute: () => Promise.reject(new Error("No such city")) });
for (const [name, weatherTool] of Object.entries({
  "a result": weather,
  "an error": failingTool,
  "a result of its own for the model": { ...weather, toModelOutput: () => ({ type: "text", value: "Mild" }) },
})) {
  test(`the next turn and its regeneration, in other processes, copy nothing after ${name}`, async (context) => {
    const first = startRecording(context);
    const options = { tools: { weather: weatherTool } };
    const steps = [TOOL_STEP, [...says("Mild."), ...says("Go out."), finish()]];
    const recorded = await route(first, [asks("Lima?")], steps, options);
    const history = [asks("Lima?"), await uiMessageOf(recorded.toUIMessageStream()), asks("Thanks")];
    await first.stored();

    for (const text of ["Welcome.", "Any time."]) {
      const { recorder } = startRecording(context);
      await route({ recorder, chat: first.chat }, history, [[...says(text), finish()]], options);
      assert.ok(await recorder.flush({ timeout: 120 }));
    }
    const messages = await first.stored();
    assert.deepEqual(contents(messages.slice(3)), ["Mild.\nGo out.", "Thanks", "Welcome.", "Any time."]);
    assert.deepEqual([messages[5].parentId, messages[6].parentId], [messages[4].id, messages[4].id]);
  });
}

test("a message that goes on after an approval gets the ticket of its new answer", async (context) => {
  const recording = startRecording(context);
  const options = { toolApproval: { weather: "user-approval" } };
  const paused = await route(recording, [asks("Lima?")], [TOOL_STEP], options);
  const message = await uiMessageOf(paused.toUIMessageStream());
  const part = message.parts.at(-1);
  Object.assign(part, { state: "approval-responded", approval: { ...part.approval, approved: true } });

  const history = [asks("Lima?"), message];
  const resumed = await route(recording, history, [[...says("Mild."), finish()]], options);
  const { metadata } = await uiMessageOf(resumed.toUIMessageStream({ originalMessages: history }), message);
  assert.equal(metadata.ticket, await resumed.answer.ticket);
  const turns = (await recording.stored()).map(turnOf);
  assert.deepEqual(turns.slice(1), [STEP_TURN, RESULT_TURN, { role: "assistant", content: "Mild." }]);
});

test("the host's callbacks and metadata stay, and the message that it saves has the ticket", async (context) => {
  const recording = startRecording(context);
  const heard = [];
  const recorded = await route(recording, [asks("Hi")], [[...says("Hello"), finish()]], {
    onStepStart: () => heard.push("step"),
    onLanguageModelCallStart: () => heard.push("call"),
    onEnd: () => recorded.answer.set({ cost: 0.25 }),
  });
  const response = recorded.toUIMessageStreamResponse({
    headers: { "X-Own": "yes" },
    messageMetadata: () => ({ plan: "pro" }),
    onEnd: ({ responseMessage }) => heard.push(responseMessage.metadata),
  });
  const ticket = await recorded.answer.ticket;
  assert.ok((await response.text()).includes(ticket));
  assert.deepEqual(heard, ["step", "call", { plan: "pro", ticket }]);
  assert.deepEqual([response.headers.get("X-Own"), await recorded.result.text], ["yes", "Hello"]);
  assert.equal((await recording.stored()).at(-1).cost, 0.25);
});

const STOPS = {
  "an abort": [({ controller }) => controller.abort(), "stopped"],
  "a reader who leaves": [({ reader }) => void reader.cancel(), "stopped"],
  "the recorder's close": [({ recorder }) => recorder.close(), "stopped"],
  "a time-out": [({ controller }) => controller.abort(new DOMException("Slow", "TimeoutError")), "failed"],
};
for (const [name, [stop, status]] of Object.entries(STOPS)) {
  test(`${name} keeps the steps and the text so far, as ${status}`, async (context) => {
    const recording = startRecording(context);
    const controller = new AbortController();
    const steps = [
      [calls("c1", "weather", { city: "Lima" }), finish("tool-calls")],
      [...says("It is").slice(0, 2), HANG],
    ];
    const recorded = await route(recording, [asks("Lima?")], steps, { abortSignal: controller.signal });
    const reader = await readUntilText(recorded.toUIMessageStream());
    const flushed = recording.stored();
    await stop({ controller, reader, ...recording });
    const messages = await flushed;
    assert.deepEqual(contents(messages), ["Lima?", null, RESULT_TURN.content, "It is"]);
    assert.equal(messages.at(-1).status, status);
  });
}

const DOWN = new Error("The model is down");
const FAILURES = {
  "an error in the stream": [[[...says("It is"), { type: "error", error: DOWN }]], ["Lima?", "It is"]],
  "a broken connection": [[[...says("It is"), DOWN]], ["Lima?", "It is"]],
  "a refused request": [[DOWN], ["Lima?", null]],
  "a refused second step": [
    [TOOL_STEP, DOWN],
    ["Lima?", "Looking.", RESULT_TURN.content, null],
  ],
  "the SDK's time-out": [[[HANG]], ["Lima?", null], { timeout: 50 }],
};
for (const [name, [steps, texts, request]] of Object.entries(FAILURES)) {
  test(`${name} is stored as failed, also when nobody reads the result`, async (context) => {
    const recording = startRecording(context);
    await route(recording, [asks("Lima?")], steps, request);
    const messages = await recording.stored();
    assert.deepEqual(contents(messages), texts);
    assert.deepEqual([messages.at(-1).status, messages.at(-1).modelId], ["failed", "scripted"]);
  });
}

test("a UI stream that is made late has the whole answer, and a broken one breaks", async (context) => {
  const recording = startRecording(context);
  const whole = await route(recording, [asks("Hi")], [[...says("Hel", "lo"), finish()]]);
  await recording.stored();
  assert.equal((await uiMessageOf(whole.toUIMessageStream())).parts.at(-1).text, "Hello");

  const broken = await route(recording, [asks("Hi")], [[...says("Hel"), DOWN]]);
  await assert.rejects(broken.toUIMessageStreamResponse().text(), /The model is down/);
});

test("the chat and its ticket do not wait for Thumbtally", async (context) => {
  const { recorder, chat } = startRecording(context, { intercept: () => new Response("Down", { status: 503 }) });
  const model = scriptedModel([[...says("Hello"), finish()]]);
  const recorded = recordStreamText(recorder, chat, "ann", { model, prompt: "Hi" });
  const { parts, metadata } = await uiMessageOf(recorded.toUIMessageStream({ sendStart: false }));
  assert.equal(parts.at(-1).text, "Hello");
  assert.match(metadata.ticket, /^tk1\./);
});
