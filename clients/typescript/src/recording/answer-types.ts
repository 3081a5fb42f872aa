// What the host gives the recorder for one answer, and what it gets back.

import type { MessageChanges, NewMessage } from "../types.js";

export type AnswerStatus = "complete" | "stopped" | "failed";

/** OpenAI's chat messages or Responses items, Anthropic's messages, the AI SDK's UI or model messages, or one prompt. */
export type ChatHistory = Iterable<object> | string;

type ApiFields = Omit<MessageChanges, "content" | "toolCalls"> & Pick<NewMessage, "parentId" | "createdAt" | "userId">;
type Optional<T> = { [Name in keyof T]?: T[Name] | undefined };

/** A message's fields, such as `modelId`, `traceId`, `metadata` and the measures. */
export interface AnswerFields extends Optional<ApiFields> {
  /** The SDK's finished message, or a Responses `output`. Its text and its calls are taken. */
  message?: object | undefined;
  /** The text, or an SDK's parts. Text that was given to `write` wins. */
  content?: string | readonly object[] | null | undefined;
  toolCalls?: readonly object[] | null | undefined;
  /** The text, where there is none. */
  refusal?: string | null | undefined;
}

export interface AnswerOptions extends AnswerFields {
  /** The answer's id. By default a random one. */
  id?: string | undefined;
  /** Anthropic's `system`, or the `instructions` of Responses and the AI SDK. */
  system?: string | object | null | undefined;
  /** The tool definitions that the model had, as OpenAI or Anthropic takes them. */
  tools?: readonly object[] | null | undefined;
}

/** One answer as it streams. None of its methods throws, but `run` passes on the host's own error. */
export interface RecordedAnswer {
  readonly id: string;
  /** Lets the user rate this answer. It is signed here, with no request. It is undefined without a user or a secret key. */
  readonly ticket: Promise<string | undefined>;
  /** Adds to the text. Null and undefined are ignored, since SDKs' streams have them between words. */
  write(words: string | null | undefined): void;
  /** Gives fields that are known late, such as `modelId`, `toolCalls` or `outputTokens`. */
  set(fields: AnswerFields): void;
  /** Adds the calls and results that an agent made on its way to this answer. Take `ticket` first. */
  addSteps(messages: ChatHistory): void;
  /** Queues the answer. On Lambda, where the process may be frozen next, it also waits until that is stored. */
  end(status?: AnswerStatus): Promise<void>;
  /** Runs the function and ends the answer: as `stopped` if it throws an abort, and as `failed` for another error. */
  run<T>(generate: (answer: RecordedAnswer) => T | PromiseLike<T>): Promise<T>;
}
