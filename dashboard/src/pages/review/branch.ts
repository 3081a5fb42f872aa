// The branch of a conversation that holds one answer.

import type { Message } from "../../api/types";

export interface Branch {
  /** What the answer was given: its ancestors from the root on, with its own system prompts. */
  earlier: Message[];
  answer: Message;
  /** The turns after it. Where the conversation forks, this follows the newest. */
  later: Message[];
}

type MessagesById = Map<string | null, Message>;

function follow(start: Message, next: (message: Message) => Message | undefined): Message[] {
  const messages = [];
  for (let message = next(start); message; message = next(message)) messages.push(message);
  return messages;
}

function isTurn(message: Message): boolean {
  return message.role !== "system";
}

function turnAbove(message: Message, byId: MessagesById): Message | undefined {
  let parent = byId.get(message.parentId);
  while (parent && !isTurn(parent)) parent = byId.get(parent.parentId);
  return parent;
}

/** An answer that names its system prompts was given just those. Each stands after its own turn, or else first. */
function historyOf(answer: Message, byId: MessagesById): Message[] {
  const ancestors = follow(answer, (message) => byId.get(message.parentId)).reverse();
  if (!answer.systemIds) return ancestors;

  const turns = ancestors.filter(isTurn);
  const prompts = answer.systemIds.flatMap((id) => byId.get(id) ?? []);
  const placeOf = (prompt: Message) => turns.find((turn) => turn === turnAbove(prompt, byId));
  const places = prompts.map(placeOf);
  const promptsAfter = (turn: Message | undefined) => prompts.filter((_, index) => places[index] === turn);
  return [...promptsAfter(undefined), ...turns.flatMap((turn) => [turn, ...promptsAfter(turn)])];
}

/** The messages are in the order of their sequence. */
export function branchOf(messages: Message[], answerId: string): Branch | undefined {
  const byId: MessagesById = new Map(messages.map((message) => [message.id, message]));
  const answer = byId.get(answerId);
  if (!answer) return undefined;
  const newestTurnBelow = new Map(messages.filter(isTurn).map((turn) => [turnAbove(turn, byId), turn]));
  return { earlier: historyOf(answer, byId), answer, later: follow(answer, (turn) => newestTurnBelow.get(turn)) };
}
