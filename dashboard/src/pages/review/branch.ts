// The branch of a conversation that holds one answer.

import type { Message } from "../../api/types";

export interface Branch {
  /** From the root to the answer's parent. */
  earlier: Message[];
  answer: Message;
  /** Where the conversation forks after the answer, this follows the newest turn. */
  later: Message[];
}

function follow(start: Message, next: (message: Message) => Message | undefined): Message[] {
  const turns = [];
  for (let turn = next(start); turn; turn = next(turn)) turns.push(turn);
  return turns;
}

/** The messages are in the order of their sequence. */
export function branchOf(messages: Message[], answerId: string): Branch | undefined {
  const byId = new Map<string | null, Message>(messages.map((message) => [message.id, message]));
  const newestChildren = new Map(messages.map((message) => [message.parentId, message]));
  const answer = byId.get(answerId);
  if (!answer) return undefined;
  const ancestors = follow(answer, (turn) => byId.get(turn.parentId));
  return { earlier: ancestors.reverse(), answer, later: follow(answer, (turn) => newestChildren.get(turn.id)) };
}
