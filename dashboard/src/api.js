// The native API, and the key that opens it. The key lasts as long as the tab.

import { lane } from "./lane.js";
import { encode } from "./router.js";

const STORED_KEY = "thumbtally-key";
const SLOW_MS = 10_000;
export const SLOW_SAVE_MS = 3000;
const GIVE_UP_MS = 35_000; // The gateway itself gives up after 30 seconds.
const MOST_PAGES_OF_TYPES = 5; // Defined types come first, so only names that were merely seen can be cut off.

/**
 * Fires `key-refused` after a 401, `key-dropped` when the key is forgotten, `started-over` after `startOver()`,
 * and `pace` when `isSlow()` may have changed.
 */
export const events = new EventTarget();

const answers = new Map();
const overdue = new Set();
let reading = new AbortController();

const currentKey = () => sessionStorage.getItem(STORED_KEY);
export const hasKey = () => currentKey() !== null;
export const keepKey = (key) => sessionStorage.setItem(STORED_KEY, key);
export const isSlow = () => overdue.size > 0;

export function dropKey() {
  sessionStorage.removeItem(STORED_KEY);
  events.dispatchEvent(new Event("key-dropped"));
}

/** `status` is 0 when no answer came. */
export class ApiError extends Error {
  constructor(status, message, code) {
    super(message);
    Object.assign(this, { status, code });
  }

  /** Nobody waits for the answer any more, so there is nothing to report. */
  get abandoned() {
    return this.code === "abandoned";
  }

  /** The same request may succeed later, and a write may even have been stored. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }

  /** The server will not work this figure out, however often it is asked. */
  get refused() {
    return this.status === 422;
  }
}

/** For `catch`: each puts something in the place of one kind of error, and passes any other on. */
export const ifRefused = (instead) => (error) => (error.refused ? instead() : Promise.reject(error));
export const ifMissing = (instead) => (error) => (error.status === 404 ? instead : Promise.reject(error));

// `crypto.randomUUID` is missing from a page that is served over plain HTTP to another machine.
export const newIdempotencyKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Forgets every answer, and abandons the reads that are under way. */
export function startOver() {
  answers.clear();
  reading.abort(new ApiError(0, "The view has changed.", "abandoned"));
  reading = new AbortController();
  events.dispatchEvent(new Event("started-over"));
}

// A new AWS account runs ten functions at once, and votes need their share, so a tab makes five requests at most.
// Reads take up to four, which leaves one for a save. Counts have a lane of their own, so that they never queue behind
// the questions that read every vote.
const [any, quick, thorough] = [lane(5), lane(2), lane(2)];

async function send(key, path, init) {
  const limit = new AbortController();
  const signal = AbortSignal.any([limit.signal, init.signal].filter(Boolean));
  const markOverdue = () => {
    overdue.add(limit);
    events.dispatchEvent(new Event("pace"));
  };
  const timers = [
    setTimeout(markOverdue, SLOW_MS),
    setTimeout(() => limit.abort(new ApiError(0, "The server did not answer in time.")), GIVE_UP_MS),
  ];
  const headers = { "x-api-key": key, "content-type": "application/json", ...init.headers };
  try {
    const response = await fetch(path, { ...init, headers, signal, cache: "no-store" });
    if (response.ok) return await response.json();
    if (response.status === 401 && key === currentKey()) events.dispatchEvent(new Event("key-refused"));
    const { error, code } = await response.json().catch(() => ({}));
    throw new ApiError(response.status, error ?? `The server answered ${response.status}.`, code);
  } catch (error) {
    if (signal.aborted) throw signal.reason;
    throw error instanceof ApiError ? error : new ApiError(0, "The server could not be reached.");
  } finally {
    timers.forEach(clearTimeout);
    if (overdue.delete(limit)) events.dispatchEvent(new Event("pace"));
  }
}

/** The key is taken now, since another may have signed in by the time that the request has its turn. */
function request(path, init, ownLane = (task) => task()) {
  const key = currentKey();
  return ownLane(() => any(() => send(key, path, init)));
}

/** A GET that `startOver` abandons. */
export const read = (path, query = {}, ownLane = quick) => request(`${path}?${encode(query)}`, { signal: reading.signal }, ownLane);

/** A request that changes something. It is never abandoned, and never waits behind a read. */
export const write = (method, path, body, headers) => request(path, { method, body: JSON.stringify(body), headers });

/** It is a POST, but it only reads, and it reads every vote. */
export const previewAlert = (rule) => request("v1/alerts/preview", { method: "POST", body: JSON.stringify(rule), signal: reading.signal }, thorough);

/** Panels that ask the same question share one request, and so agree with each other. */
function shared(path, query, ownLane) {
  const question = `${path}?${encode(query)}`;
  if (!answers.has(question)) answers.set(question, read(path, query, ownLane));
  return answers.get(question);
}

export const caller = (include) => shared("v1/me", { include });
export const analytics = (query) => shared("v1/analytics", query);
export const freshAnalytics = (query) => read("v1/analytics", query);
export const byRater = (query) => shared("v1/analytics", { ...query, include: "raters" }, thorough);
export const agreement = (query) => shared("v1/analytics/agreement", query, thorough);
export const decision = (query) => shared("v1/analytics/decision", query, thorough);

/** Counts of votes and of answers. Where the answers are refused, the votes come alone. */
export function counts(query) {
  return analytics({ ...query, include: "answers" }).catch(ifRefused(() => analytics(query)));
}

/** The next page that holds a record, or the last one. */
export async function page(query) {
  const answer = await read("v1/feedback", query);
  return answer.feedback.length || !answer.nextCursor ? answer : page({ ...query, cursor: answer.nextCursor });
}

/** Every type, from the `first` page on if that has been read already. */
export async function types(first, pagesLeft = MOST_PAGES_OF_TYPES) {
  const { types: found, nextCursor: cursor } = first ?? (await read("v1/types"));
  return cursor && pagesLeft > 1 ? [...found, ...(await types(await read("v1/types", { cursor }), pagesLeft - 1))] : found;
}

export const review = (feedbackIds, reviewStatus) => write("POST", "v1/reviews", { feedbackIds, reviewStatus });
