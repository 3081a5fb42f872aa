// The recorder against a real server: when it sends, what it measures, and how it bears an outage.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";

import { Client, Recorder, ThumbtallyError } from "thumbtally";

import { assistant, call, client, contents, eventually, startRecording, storedMessages, user } from "./recording.mjs";

const HELLO = [user("Hello")];
const unavailable = () => new Response("Down", { status: 503 });

test("an answer with a ticket takes one request, and a vote that came first follows it", async (context) => {
  const { recorder, chat, requests, stored } = startRecording(context);
  const answer = recorder.answer(chat, "ann", HELLO, { modelId: "small", system: "Be brief." });
  const reader = new Client({ key: await answer.ticket });
  await reader.rate(chat, answer.id, 1);
  await sleep(150);
  for (const words of ["Hi ", null, undefined, "there"]) answer.write(words);
  answer.set({ modelId: "large", cost: 0.5, inputTokens: 3, outputTokens: 0 });
  answer.end();

  const messages = await stored();
  assert.deepEqual(contents(messages), ["Be brief.", "Hello", "Hi there"]);
  const { id, parentId, userId, status, latencyMs, cost, inputTokens, outputTokens } = messages[2];
  assert.deepEqual([id, parentId, userId, status], [answer.id, messages[1].id, "ann", "complete"]);
  assert.deepEqual([cost, inputTokens, outputTokens], [0.5, 3, 0]);
  assert.ok(latencyMs >= 149);
  assert.equal(requests.length, 1);
  assert.equal((await reader.getHistory(chat, answer.id)).selected.modelId, "large");
});

test("without a ticket, a token can rate the answer while it streams", async (context) => {
  let hasStarted = false;
  const intercept = (url, init) => fetch(url, init).finally(() => (hasStarted = true));
  const { recorder, chat, requests, stored } = startRecording(context, { intercept });
  const answer = recorder.answer(chat, "ann", HELLO, { modelId: "small" });
  answer.write("Hi");
  await eventually(() => hasStarted);
  await client.rate(chat, answer.id, 1, { rater: "ann" });
  assert.equal((await storedMessages(chat))[1].content, null);

  answer.set({ modelId: "large" });
  answer.end();
  const [, { content, modelId }] = await stored();
  assert.deepEqual([content, modelId], ["Hi", "large"]);
  assert.equal(requests.map((request) => request.method).join(), "POST,POST,PATCH");
});

test("there is no ticket without a user or a secret key", async (context) => {
  const { recorder, chat, errors } = startRecording(context);
  assert.equal(await recorder.answer(chat, null, HELLO).ticket, undefined);
  assert.deepEqual(errors, []);

  const keyless = startRecording(context, { key: "" });
  assert.equal(await keyless.recorder.answer(chat, "ann", HELLO).ticket, undefined);
  assert.match(keyless.errors[0], /no key/);
});

class APIUserAbortError extends Error {}
for (const [error, status] of [
  [new Error("The model is down"), "failed"],
  [AbortSignal.abort().reason, "stopped"],
  [new APIUserAbortError(), "stopped"],
  [new DOMException("Too slow", "TimeoutError"), "failed"],
]) {
  test(`run passes on "${error}", and stores the text so far as ${status}`, async (context) => {
    const { recorder, chat, stored } = startRecording(context);
    const running = recorder.answer(chat, "ann", HELLO).run(async (answer) => {
      answer.write("Half \ud83d");
      throw error;
    });
    await assert.rejects(running, (thrown) => thrown === error);
    const [, answer] = await stored();
    assert.deepEqual([answer.content, answer.status], ["Half \uFFFD", status]);
  });
}

test("the host's measures win, and a field can follow the end", async (context) => {
  const { say, stored } = startRecording(context);
  const answer = say(HELLO, "Hi", { latencyMs: 7, status: "stopped" });
  await stored();
  answer.set({ cost: 2, latencyMs: 8 });
  const [, { latencyMs, status, cost }] = await stored();
  assert.deepEqual([latencyMs, status, cost], [8, "stopped", 2]);
});

test("set takes an SDK's finished message", async (context) => {
  const { recorder, chat, stored } = startRecording(context);
  const text = { type: "text", text: "Looking." };
  const anthropic = { type: "message", role: "assistant", id: "msg_1", model: "claude", stop_reason: "tool_use" };
  for (const fields of [
    { content: "Looking.", toolCalls: [{ index: 0, ...call("c1", "look", '{"a":1}') }] },
    { message: { ...anthropic, content: [text, { type: "tool_use", id: "c1", name: "look", input: { a: 1 } }] } },
    { message: [assistant([text]), { type: "function_call", call_id: "c1", name: "look", arguments: '{"a":1}' }] },
  ]) {
    const answer = recorder.answer(chat, "ann", HELLO);
    answer.set(fields);
    answer.end();
    const { content, toolCalls } = (await stored()).find((message) => message.id === answer.id);
    assert.deepEqual([content, toolCalls], ["Looking.", [call("c1", "look", '{"a":1}')]]);
  }
});

test("flush sends an answer that was never ended, which may still go on", async (context) => {
  const { recorder, chat, requests, stored } = startRecording(context, { redact: (text) => text.replace("1234", "#") });
  const answer = recorder.answer(chat, "ann", HELLO);
  await answer.ticket;
  answer.write("It is");
  assert.deepEqual((await stored()).map(({ content, status }) => [content, status])[1], ["It is", null]);
  await stored();
  assert.equal(requests.length, 1);

  answer.write(" 12");
  assert.equal((await stored())[1].content, "It is 12");
  answer.write("34.");
  answer.end();
  assert.deepEqual((await stored()).map(({ content, status }) => [content, status])[1], ["It is #.", "complete"]);
});

test("an answer that its host forgot is sent after ten minutes, and can still be ended", async (context) => {
  const { recorder, chat, requests, stored } = startRecording(context);
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const answer = recorder.answer(chat, "ann", HELLO);
  await answer.ticket;
  answer.write("Hi");
  context.mock.timers.tick(10 * 60_000);
  context.mock.timers.tick(1);
  context.mock.timers.reset();
  await eventually(() => requests.length === 1);
  assert.deepEqual(contents(requests[0].body.messages), ["Hello", "Hi"]);

  answer.write(" again");
  answer.end();
  assert.deepEqual(contents(await stored()), ["Hello", "Hi again"]);
});

test("a flush that starts before run has ended waits for it, as waitUntil needs", async (context) => {
  const { recorder, chat, requests, stored } = startRecording(context);
  let finish;
  const answer = recorder.answer(chat, "ann", HELLO);
  await answer.ticket;
  answer.run(async () => answer.write(await new Promise((resolve) => (finish = resolve))));
  assert.equal(await recorder.flush({ streamTimeout: 0.01 }), false);
  const flushed = stored();
  await sleep(20);
  finish("Hi");
  assert.deepEqual(contents(await flushed), ["Hello", "Hi"]);
  assert.equal(requests.length, 1);
});

test("on Lambda, end waits until the answer is stored", async (context) => {
  const { recorder, chat } = startRecording(context, { intercept: () => sleep(300) });
  process.env.AWS_LAMBDA_FUNCTION_NAME = "chat";
  context.after(() => delete process.env.AWS_LAMBDA_FUNCTION_NAME);
  await recorder.answer(chat, "ann", HELLO).run((answer) => answer.write("Hi"));
  assert.deepEqual(contents(await storedMessages(chat)), ["Hello", "Hi"]);
});

test("a chat sends only its new turns, and a regenerated answer is a sibling", async (context) => {
  const { say, requests, stored } = startRecording(context);
  const history = [user("One")];
  say(history, "1");
  history.push(assistant("1"), user("Two"));
  const first = say(history, "2");
  const second = say(history, "II");
  history[2].content = "changed afterwards";

  const messages = await stored();
  assert.deepEqual(contents(messages), ["One", "1", "Two", "2", "II"]);
  assert.deepEqual(contents(requests[1].body.messages), ["Two", "2"]);
  const parents = messages.filter(({ id }) => [first.id, second.id].includes(id)).map(({ parentId }) => parentId);
  assert.deepEqual(parents, [messages[2].id, messages[2].id]);
});

test("a server that has lost the earlier turns gets them again", async (context) => {
  let isLost = true;
  const intercept = () => (isLost ? Response.json({ messages: [] }) : undefined);
  const { recorder, say, stored, errors } = startRecording(context, { intercept });
  say([user("One")], "1");
  await recorder.flush();
  isLost = false;
  say([user("One"), assistant("1"), user("Two")], "2");
  assert.deepEqual(contents(await stored()), ["One", "1", "Two", "2"]);
  assert.deepEqual(errors, []);
});

test("answers wait out an outage and a lost response, and are stored once and in order", async (context) => {
  let state = "down";
  async function intercept(url, init) {
    if (state === "down") return unavailable();
    if (state === "up") return undefined;
    state = "up";
    await fetch(url, init);
    throw new TypeError("fetch failed");
  }
  const { recorder, say, stored, errors, logged } = startRecording(context, { intercept });
  say([user("One")], "1");
  say([user("One"), assistant("1"), user("Two")], "2");
  assert.equal(await recorder.flush({ timeout: 0.3 }), false);
  assert.match(logged(), /queued until Thumbtally takes them/);

  state = "losing a response";
  assert.deepEqual(contents(await stored()), ["One", "1", "Two", "2"]);
  assert.deepEqual([recorder.dropped, errors], [0, []]);
});

test("a full queue drops new answers, and dropped counts exactly those", async (context) => {
  let isDown = true;
  const intercept = () => (isDown ? unavailable() : undefined);
  const { recorder, chat, say, errors } = startRecording(context, { intercept, queueBytes: 7000 });
  for (let number = 0; number < 10; number += 1) say(HELLO, `Answer ${number}`);
  isDown = false;
  assert.equal(await recorder.flush({ timeout: 120 }), false);
  assert.deepEqual(contents(await storedMessages(chat)), ["Hello", "Answer 0", "Answer 1", "Answer 2"]);
  assert.deepEqual([recorder.dropped, errors.length], [7, 7]);
  assert.equal(await recorder.flush(), true);
});

test("at most eight conversations are sent at once", async (context) => {
  const waiting = [];
  const intercept = () => new Promise((resolve) => waiting.push(() => resolve(Response.json({ messages: [] }))));
  const { recorder } = startRecording(context, { intercept });
  for (let number = 0; number < 9; number += 1) recorder.answer(`chat-${number}`, "ann", HELLO).end();
  await eventually(() => waiting.length >= 8);
  await sleep(20);
  assert.equal(waiting.length, 8);
  for (const respond of waiting) respond();
  await eventually(() => waiting.length === 9);
  waiting[8]();
  assert.equal(await recorder.flush(), true);
});

test("a refusal reaches onError and the log, with no text or key, and never the chat", async (context) => {
  const key = "sk_a_wrong_key_that_must_not_show";
  const heard = [];
  async function onError(error) {
    heard.push(error.status);
    throw new Error("private words");
  }
  const { recorder, say, logged } = startRecording(context, { key, onError });
  say([user("private words")], "private words");
  assert.equal(await recorder.flush({ timeout: 120 }), false);
  assert.deepEqual([heard, recorder.dropped], [[401], 1]);
  assert.match(logged(), /was not stored \(1 so far\)[^]*onError failed/);
  assert.doesNotMatch(logged() + inspect(recorder, { depth: 9, showHidden: true }), /private words|wrong_key/);
});

test("options that would be ignored are refused", () => {
  for (const options of ["http://127.0.0.1", { store_text: false }, { storeText: "false" }, { redact: /\d/ }]) {
    assert.throws(() => new Recorder(options), ThumbtallyError);
  }
});
