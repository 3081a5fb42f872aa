// Amounts of stored text, in words.

import { counted } from "../../../text/format";

/** Leaves out a kind of which there is none, unless there is nothing at all. */
export function amountInWords({ messages, records }: { messages: number; records: number }): string {
  const parts = [];
  if (messages > 0) parts.push(counted(messages, "message"));
  if (records > 0) parts.push(counted(records, "feedback record"));
  return parts.join(" and ") || "nothing";
}
