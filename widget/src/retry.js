// When to try again, and when to give up.

import { warn } from "./warn.js";

/** How long a reader waits before being told that a vote is not saved. */
const PATIENCE_MS = 10_000;
/** How long a vote may wait for a connection, or for the reader's next visit. */
export const LIFETIME_MS = 24 * 60 * 60 * 1000;
/** An attempt that is silent for this long gets a second one beside it. It may only be slow, so it stays open. */
export const SILENCE_MS = 4000;

const hurriers = new Set();
let reconnectedAt = 0;

export const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** Ends every pause between attempts, because something suggests that the next attempt will work. */
export function hurry() {
  for (const each of hurriers) each();
}

addEventListener("online", () => {
  reconnectedAt = Date.now();
  hurry();
});
addEventListener("visibilitychange", hurry);

/** Whether the same request can succeed later. A 404 can, since a vote may outrun the registration of its message. */
export function mayPass(error) {
  if (!error?.status) return true;
  return !error.isFinal && (error.status >= 500 || [404, 408, 429].includes(error.status));
}

/** The time left for a click that has waited since `since`. Being offline does not use up the reader's patience. */
export function patienceLeft(since, error) {
  if (!mayPass(error)) return 0;
  const isOffline = !navigator.onLine && error && !error.status;
  return (isOffline ? since + LIFETIME_MS : Math.max(since, reconnectedAt) + PATIENCE_MS) - Date.now();
}

/**
 * Repeats `attempt(signal)` until it succeeds, or until `timeLeft(lastError)` is used up. Attempts can overlap, so each
 * must be safe to repeat. The result never waits for an attempt that ignores its signal.
 */
export function insist(attempt, timeLeft, longestPause = 1500) {
  const attempts = new Set();
  let pause = 125;
  let timer, lastError, earliestRetryAt, isOver, hurrier;

  return new Promise((resolve, reject) => {
    const schedule = (ms) => {
      clearTimeout(timer);
      if (!isOver) timer = setTimeout(start, Math.min(ms, timeLeft(lastError)));
    };
    const start = async () => {
      if (timeLeft(lastError) <= 0) return reject(lastError ?? new Error("No answer came in time."));
      const controller = new AbortController();
      // A browser has few connections to a host, and requests that hang would take them all.
      const limit = setTimeout(() => controller.abort(), PATIENCE_MS);
      attempts.add(controller);
      pause = Math.min(pause * 2, longestPause);
      earliestRetryAt = Date.now() + SILENCE_MS;
      schedule(Math.max(pause, SILENCE_MS));
      try {
        resolve(await attempt(controller.signal));
      } catch (error) {
        lastError = error;
        earliestRetryAt = Date.now();
        schedule(pause);
      }
      clearTimeout(limit);
      attempts.delete(controller);
    };
    hurriers.add((hurrier = () => schedule(earliestRetryAt - Date.now())));
    start();
  }).finally(() => {
    isOver = true;
    clearTimeout(timer);
    hurriers.delete(hurrier);
    for (const controller of attempts) controller.abort();
  });
}

/** Repeats an attempt that nobody is waiting on, ever more slowly, until it works or is not wanted. Never rejects. */
export function keepTrying(attempt, isWanted) {
  let firstError;
  const timeLeft = (error) => {
    if (error && !firstError) warn((firstError = error));
    return isWanted() ? Infinity : 0;
  };
  return insist(attempt, timeLeft, 30_000).catch(() => {});
}
