// The `texts` and `reasons` attributes. A mistake in either costs a warning, never a vote.

import { warn } from "./warn.js";

const REASONS = "Incorrect, Incomplete, Off topic, Too long";
const LONGEST_REASON = 100;
const TEXTS = {
  group: "Rate this response",
  up: "Good response",
  down: "Bad response",
  score: "{n} out of {max}",
  yes: "Yes",
  no: "No",
  why: "What went wrong?",
  more: "Anything to add?",
  comment: "Tell us more (optional)",
  send: "Send",
  skip: "Skip",
  add: "Add comment",
  edit: "Edit comment",
  pending: "Saving…",
  offline: "Waiting for a connection…",
  delayed: "Not sent yet. Still trying…",
  thanks: "Thanks for the feedback",
  failed: "Not saved. Please try again.",
  refused: "Not saved.",
  range: "Not saved. Enter a number from {min} to {max}.",
  wholeRange: "Not saved. Enter a whole number from {min} to {max}.",
};

/** `question` is what a defined type asks. */
export function readTexts(json, question) {
  let given = {};
  try {
    given = Object.fromEntries(Object.entries(JSON.parse(json || "{}")).filter(([, text]) => typeof text === "string"));
  } catch (error) {
    warn("texts:", error);
  }
  // A host that has translated only `failed` or `pending` is better served by that than by English.
  const { failed, pending } = given;
  const failures = failed && { refused: failed, range: failed, wholeRange: failed };
  const delays = pending && { delayed: pending };
  return { ...TEXTS, group: question ?? TEXTS.group, ...failures, ...delays, ...given };
}

/** A reason is cut to what the API takes, so what the reader ticks is what is stored. */
export function readReasons(list) {
  return (list ?? REASONS)
    .split(",")
    .map((text) => [...text.trim()].slice(0, LONGEST_REASON).join("").trim())
    .filter(Boolean);
}
