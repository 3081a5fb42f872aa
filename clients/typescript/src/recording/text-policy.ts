// Decides which text leaves the host. It removes tickets, and carries out the options `storeText` and `redact`.

import { isList, isObject, type Json, type Report, type Turn, UNREADABLE } from "../messages/turn.js";
import { TICKET_PATTERN } from "../tickets.js";
import { cutTools, cutTurn } from "./cutting.js";

export type Redact = (text: string) => string;

const TICKETS = new RegExp(TICKET_PATTERN, "g");
const WHOLE_TICKET = new RegExp(`^${TICKET_PATTERN.source}$`);

export class TextPolicy {
  readonly #storeText: boolean;
  readonly #redact: Redact | undefined;

  constructor(storeText: boolean, redact: Redact | undefined) {
    this.#storeText = storeText;
    this.#redact = redact;
  }

  /** Returns a copy of the turn as it may be sent. An answer and its copy in a later history come out the same. */
  prepareTurn(given: Turn, report: Report): Turn {
    const metadata = withoutTicketEntries(given.metadata);
    const turn = mapStrings({ ...given, metadata }, safeText, safeText) as Turn;
    if (this.#storeText) {
      this.#redactTurn(turn, report);
    } else {
      removeText(turn);
    }
    cutTurn(turn, report);
    const filled = Object.entries(turn).filter(([, value]) => value !== undefined && value !== "");
    return Object.fromEntries(filled) as Turn;
  }

  prepareTools(tools: Json[], report: Report): Json[] {
    if (!this.#storeText) return [];
    const redacted = mapStrings(tools, (text) => this.#redactText(safeText(text), report), safeText);
    return cutTools(redacted as Json[], report);
  }

  #redactTurn(turn: Turn, report: Report): void {
    const redact = (text: string): string => {
      const redacted = this.#redactText(text, report);
      if (redacted === UNREADABLE) turn.hasStandIns = true;
      return redacted;
    };
    if (turn.content) turn.content = redact(turn.content);
    if (typeof turn.name === "string") turn.name = redact(turn.name);
    turn.metadata = mapStrings(turn.metadata, redact, redact);
    for (const call of turn.toolCalls ?? []) call.function.arguments = redact(call.function.arguments);
  }

  #redactText(text: string, report: Report): string {
    if (!this.#redact) return text;
    try {
      const redacted: unknown = this.#redact.call(undefined, text);
      if (typeof redacted === "string") return wellFormed(redacted);
      // An async function's rejection would otherwise end the host's process.
      if (redacted instanceof Promise) redacted.catch(() => undefined);
      report(`redact must return a string, so a text is stored as ${UNREADABLE}.`);
    } catch {
      report(`redact threw, so a text is stored as ${UNREADABLE}.`);
    }
    return UNREADABLE;
  }
}

/** A call keeps its id and its function's name. */
function removeText(turn: Turn): void {
  delete turn.content;
  delete turn.name;
  delete turn.metadata;
  for (const call of turn.toolCalls ?? []) call.function.arguments = "{}";
}

/** Whoever can read a stored ticket can vote with it. */
function safeText(text: string): string {
  return wellFormed(text.replace(TICKETS, "[ticket]"));
}

/** A stream that is stopped can end in half of a surrogate pair, which UTF-8 cannot hold. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\uFFFD");
}

/** Returns undefined for a ticket, and for an object that held nothing but tickets. */
function withoutTicketEntries(value: unknown): unknown {
  if (typeof value === "string" && WHOLE_TICKET.test(value)) return undefined;
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([name, inner]) => [name, withoutTicketEntries(inner)] as const);
  const kept = entries.filter(([, inner]) => inner !== undefined);
  if (kept.length === 0 && entries.length > 0) return undefined;
  return Object.fromEntries(kept);
}

function mapStrings(value: unknown, mapValue: Redact, mapKey: Redact): unknown {
  if (typeof value === "string") return mapValue(value);
  if (isList(value)) return value.map((item) => mapStrings(item, mapValue, mapKey));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([name, inner]) => [mapKey(name), mapStrings(inner, mapValue, mapKey)]);
  return Object.fromEntries(entries);
}
