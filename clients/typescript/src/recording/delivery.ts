// The requests that store one answer. The first also registers its history, and is often the only one.

import type { Client } from "../client.js";
import { ApiError } from "../errors.js";
import type { Json, Report, Turn } from "../messages/turn.js";
import type { NewMessage } from "../types.js";
import type { StoredHistories } from "./stored-histories.js";
import type { TextPolicy } from "./text-policy.js";

/** The server refuses a request with these when one of its messages is at fault. */
const REFUSED_FOR_A_PART = [400, 409, 413];
/** What a history keeps when the server has refused it. Erasure goes by the last two. */
const BARE_FIELDS = ["role", "content", "toolCalls", "toolCallId", "hasStandIns", "userId", "createdAt"];
const UNPATCHABLE_FIELDS = ["id", "parentId", "systemIds", "sequence", "createdAt", "userId", "hasStandIns"];

/** What the model was given. */
export interface Prompt {
  history: Turn[];
  tools: Json[];
}

/** What all the answers of one recorder share. */
export interface Destination {
  client: Client;
  policy: TextPolicy;
  histories: StoredHistories;
}

export interface AnswerIds {
  conversationId: string;
  answerId: string;
  userId: string | undefined;
}

export class Delivery {
  readonly #destination: Destination;
  readonly #ids: AnswerIds;
  readonly #report: Report;
  /** Each turn goes through the policy once, so that a retry sends the same text whatever `redact` does. */
  readonly #prepared = new WeakMap<Turn, Turn>();
  #preparedTools: Json[] | undefined;
  #isHistoryStored = false;
  #isHistoryWhole = true;
  /** The value with which each field was first sent, whether or not that request succeeded. */
  #firstValues: Json = {};
  #registered: Json = {};
  /** The server ignores the registering of these fields. A value is null while its patch may not have arrived. */
  #patched: Json = {};

  constructor(destination: Destination, ids: AnswerIds, report: Report) {
    this.#destination = destination;
    this.#ids = ids;
    this.#report = report;
  }

  /** Brings the server up to date with the answer. After a failure at any point, it can be called again. */
  async send(prompt: Prompt, answer: Turn, signal: AbortSignal): Promise<void> {
    const values = this.#prepare(answer);
    // A request without a response may have been stored, and registering can only fill a field or lengthen the text.
    // So each field is registered with the value that was first sent, and then patched if it has changed since.
    const textHasGrown = values.content?.startsWith((this.#firstValues.content as string | undefined) ?? "");
    this.#firstValues = { ...values, ...this.#firstValues };
    if (textHasGrown) this.#firstValues.content = values.content;

    await this.#registerNewValues(prompt, signal);
    await this.#patchChangedValues(values, signal);
    if (this.#isHistoryWhole) {
      const { conversationId, answerId } = this.#ids;
      await this.#destination.histories.remember(conversationId, prompt.history, answer, answerId);
    }
  }

  #prepare(turn: Turn): Turn {
    const prepared = this.#prepared.get(turn) ?? this.#destination.policy.prepareTurn(turn, this.#report);
    this.#prepared.set(turn, prepared);
    return prepared;
  }

  async #registerNewValues(prompt: Prompt, signal: AbortSignal): Promise<void> {
    const newValues = differing(this.#firstValues, this.#registered);
    const message: Turn = { ...newValues, id: this.#ids.answerId, role: "assistant" };
    if (!this.#isHistoryStored) {
      await this.#registerWithHistory(prompt, message, signal);
      this.#isHistoryStored = true;
    } else if (Object.keys(newValues).length > 0) {
      await this.#destination.client.registerMessages(this.#ids.conversationId, [message as NewMessage], { signal });
    }
    this.#registered = { ...this.#firstValues };
  }

  async #patchChangedValues(values: Json, signal: AbortSignal): Promise<void> {
    const changed = differing(values, { ...this.#registered, ...this.#patched });
    for (const name of UNPATCHABLE_FIELDS) delete changed[name];
    if (Object.keys(changed).length === 0) return;
    for (const name of Object.keys(changed)) this.#patched[name] = null;
    const { conversationId, answerId } = this.#ids;
    await this.#destination.client.updateMessage(conversationId, answerId, { ...changed, signal });
    Object.assign(this.#patched, changed);
  }

  /** Sends less after each refusal, so that no part of the history costs the answer. */
  async #registerWithHistory({ history, tools }: Prompt, answer: Turn, signal: AbortSignal): Promise<void> {
    this.#preparedTools ??= this.#destination.policy.prepareTools(tools, this.#report);
    const register = (turns: Turn[], parentId?: string | null): Promise<void> =>
      this.#register(turns, answer, parentId, signal);

    const stored = await this.#destination.histories.storedStart(this.#ids.conversationId, history);
    if (stored) {
      const rest = history.slice(stored.length).map((turn) => this.#prepare(turn));
      // The server may have lost the skipped turns, as one that keeps them in memory does when it restarts.
      if (!(await refusalOf(register(rest, stored.answerId)))) return;
    }

    const whole = history.map((turn) => this.#prepare(turn));
    const refusal = await refusalOf(register(whole));
    if (!refusal) return;
    this.#report(`The history is sent again without its ids and fields. ${refusal.message}`);

    const secondRefusal = await refusalOf(register(whole.map(bareTurn)));
    if (!secondRefusal) return;
    this.#report(`The answer is sent without its history. ${secondRefusal.message}`);
    this.#isHistoryWhole = false;
    this.#preparedTools = [];
    await this.#register([], { ...answer, parentId: null }, null, signal);
  }

  /** Registers the turns and then the answer. `parentId` is the stored message that they follow. */
  async #register(turns: Turn[], answer: Turn, parentId: string | null | undefined, signal: AbortSignal) {
    const { conversationId, userId } = this.#ids;
    const last = { ...answer };
    const messages = [...turns.map((turn) => ({ ...turn })), last];

    const reader = messages.filter((turn) => turn.role === "user").at(-1) ?? last;
    if (userId) reader.userId ??= userId;
    // The server's default is the conversation's latest message, which is wrong for a regenerated answer.
    const previousId = turns.at(-1)?.id;
    if (previousId && !("parentId" in last)) last.parentId = previousId;
    const [first = last] = messages;
    if ((parentId || turns.length === 0) && !("parentId" in first)) first.parentId = parentId ?? null;

    const fields: { members?: string[]; tools?: Json[] } = {};
    if (userId) fields.members = [userId];
    if (this.#preparedTools?.length) fields.tools = this.#preparedTools;
    await this.#destination.client.registerMessages(conversationId, messages as NewMessage[], { ...fields, signal });
  }
}

/** Returns the error if the server refused the request for one of its parts, and throws any other. */
async function refusalOf(request: Promise<void>): Promise<ApiError | undefined> {
  try {
    await request;
    return undefined;
  } catch (error) {
    if (error instanceof ApiError && REFUSED_FOR_A_PART.includes(error.status)) return error;
    throw error;
  }
}

function bareTurn(turn: Turn): Turn {
  return Object.fromEntries(Object.entries(turn).filter(([name]) => BARE_FIELDS.includes(name))) as Turn;
}

function differing(values: Json, known: Json): Json {
  const entries = Object.entries(values);
  return Object.fromEntries(entries.filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(known[name])));
}
