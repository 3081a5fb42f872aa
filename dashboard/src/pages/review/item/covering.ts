// Others' scores stay covered until the reviewer has given theirs, or the two would agree by suggestion.

import type { FeedbackRecord, Message } from "../../../api/types";
import { isOwn } from "../saving/scorecard";

/** Whether a record on a message may be shown. */
export type IsUncovered = (record: FeedbackRecord, message: Message) => boolean;

/**
 * Giving a type uncovers that type. Giving any score to the answer under review uncovers the end users' votes, and on
 * that answer the types that are not being asked for. Nothing is covered for someone who does not score.
 */
export function coveringFor(answer: Message, askedTypes: string[], reviewerName: string | undefined): IsUncovered {
  function typesGiven(message: Message): string[] {
    const own = (message.feedback ?? []).filter((record) => isOwn(record, reviewerName));
    return own.map((record) => record.feedbackType);
  }
  const hasScored = typesGiven(answer).some((type) => askedTypes.includes(type));

  return (record, message) => {
    if (reviewerName === undefined || typesGiven(message).includes(record.feedbackType)) return true;
    if (!hasScored) return false;
    if (message.id === answer.id) return !askedTypes.includes(record.feedbackType);
    return record.feedbackSource === "user";
  };
}
