// What the recorder's tests share: a recorder whose requests are noted, and a way to read back what the server holds.

import { randomUUID } from "node:crypto";

import { Client, Recorder } from "thumbtally";

export const client = new Client();

const TURN_FIELDS = ["role", "content", "toolCalls", "toolCallId", "hasStandIns"];

/** `intercept` may answer a request in the server's place. */
export function startRecording(context, { intercept, ...options } = {}) {
  const log = context.mock.method(console, "error", () => undefined);
  const requests = [];
  const errors = [];
  async function notingFetch(url, init) {
    requests.push({ method: init.method, text: init.body, body: JSON.parse(init.body) });
    return (await intercept?.(url, init)) ?? fetch(url, init);
  }
  const recorder = new Recorder({ fetch: notingFetch, onError: (error) => errors.push(error.message), ...options });
  context.after(() => recorder.close());

  const chat = randomUUID();
  return {
    recorder,
    chat,
    requests,
    errors,
    logged: () => log.mock.calls.map((call) => call.arguments.join(" ")).join("\n"),
    sent: () => requests.map((request) => request.text).join("\n"),
    /** Records a whole answer of Ann's. */
    say(history, text, fields) {
      const answer = recorder.answer(chat, "ann", history, fields);
      answer.write(text);
      answer.end();
      return answer;
    },
    /** Flushes, which must succeed, and returns the conversation's messages. */
    async stored() {
      if (!(await recorder.flush({ timeout: 120 }))) throw new Error(`The flush failed. ${errors.join(" ")}`);
      return storedMessages(chat);
    },
  };
}

export async function storedMessages(chat) {
  const messages = [];
  for await (const message of client.iterMessages(chat)) messages.push(message);
  return messages;
}

export async function storedTools(chat) {
  const { value: page } = await client.iterMessagePages(chat).next();
  return page.tools;
}

/** What a stored message says, without its empty fields. */
export function turnOf(message) {
  return Object.fromEntries(TURN_FIELDS.filter((name) => message[name]).map((name) => [name, message[name]]));
}

export const contents = (messages) => messages.map((message) => message.content);
export const user = (content, fields) => ({ role: "user", content, ...fields });
export const assistant = (content, fields) => ({ role: "assistant", content, ...fields });
export const call = (id, name, text) => ({ id, type: "function", function: { name, arguments: text } });

export async function eventually(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 10));
}
