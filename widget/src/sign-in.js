import { cached } from "./cached.js";
import { claimsOf } from "./claims.ts";
import { createProgress } from "./progress.js";
import { raterOf, raterOfTicket } from "./rater.js";
import { isFromForm } from "./rating.js";
import { LIFETIME_MS, SILENCE_MS, hurry, insist, keepTrying, patienceLeft, sleep } from "./retry.js";
import { discard, newKey, store, storedClicks, storedCopy } from "./stored-clicks.js";

/** An element that comes back within this time was remounted, and shows the same user until `getToken` has answered. */
const REMOUNT_MS = 1000;
/** A host may set a new `getToken` at every render. After a few calls, it is called only this often. */
const ASK_EVERY_MS = 1000;
const ASKS_AT_ONCE = 3;

const signIns = new Map();
/** The clicks of earlier pages. For one whose user was never known there is only a note, whose owner is the endpoint. */
const earlierClicks = storedClicks();

/** Hosts make a closure for each element and each render, so functions with the same source count as one sign-in. */
export function signInOf(endpoint, conversation, token, getToken) {
  const usable = getToken && !claimsOf(token).sub ? null : token;
  return cached(signIns, [endpoint, conversation, usable, `${getToken}`], () => createSignIn(endpoint, usable));
}

/** A ticket names its user, so there is nothing to find out. */
export function signInOfTicket(endpoint, ticket) {
  const rater = raterOfTicket(endpoint, ticket);
  return cached(signIns, rater.id, () => Object.assign(createSignIn(endpoint), { rater }));
}

/**
 * Finds out who is using the elements of one conversation, and hands their clicks to that user's ballots. Its `rater`
 * is the user whose votes are shown, which is the last one known while `getToken` is being asked again.
 */
function createSignIn(endpoint, givenToken) {
  const signIn = createProgress();
  const { watchers } = signIn;
  const earlyClicks = new Map();
  // A round begins whenever the user may have changed. Only a token asked for in this round says who it is.
  let round = 0;
  let answeredRound = 0;
  let signedOutRound = 0;
  let nextAskAt = 0;
  let getToken, call, leftAt, isAskDue;

  /** `isReplaced` says that the watcher's element had another `getToken` before. */
  function enter(watcher, source, isReplaced) {
    getToken = source;
    if (givenToken) signIn.rater = raterOf(endpoint, givenToken, source && ask);
    else if (getToken && (!watchers.size || isReplaced)) {
      if (!watchers.size && Date.now() - leftAt > REMOUNT_MS) signIn.rater = undefined;
      beginRound();
    }
    watchers.add(watcher);
  }

  function leave(watcher) {
    watchers.delete(watcher);
    leftAt = Date.now();
  }

  function signOut() {
    if (givenToken || !getToken) return;
    signIn.rater = undefined;
    earlyClicks.clear();
    beginRound();
    signedOutRound = round;
    signIn.notify();
  }

  async function beginRound() {
    round++;
    if (isAskDue) return;
    isAskDue = true;
    nextAskAt = Math.max(nextAskAt + ASK_EVERY_MS, Date.now() - ASKS_AT_ONCE * ASK_EVERY_MS);
    // Even with no pause this waits for the other elements that change in the same moment.
    await (nextAskAt > Date.now() && sleep(nextAskAt - Date.now()));
    isAskDue = false;
    const ownRound = round;
    keepTrying(ask, () => watchers.size && ownRound === round && round > answeredRound);
  }

  /** Calls `getToken`, or shares a call that is under way and does not seem to hang. */
  function ask() {
    if (call?.round !== round || Date.now() - call.at > SILENCE_MS / 2) {
      const own = (call = { round, at: Date.now() });
      own.answer = fetchToken(round).finally(() => (own.round = undefined));
    }
    return call.answer;
  }

  async function fetchToken(askedInRound) {
    const token = await getToken();
    // A host that passes on an error page would otherwise seem to have signed in another user.
    if (!token?.trim || !/^[\w.~+/=-]+$/.test(token.trim())) throw new Error("getToken gave no token.");
    const rater = raterOf(endpoint, token, ask);
    if (askedInRound >= Math.max(answeredRound, signedOutRound)) {
      answeredRound = askedInRound;
      givenToken = undefined;
      signIn.rater = rater;
      signIn.notify();
    }
    return [rater, askedInRound];
  }

  /** The progress of the last click on a message while it is not known whose it is. */
  const earlyAt = (place) => cached(earlyClicks, place, () => createEarlyProgress(place));

  /** A click that its page did not live to send may be another user's, so all that can be done is to say so. */
  function createEarlyProgress(place) {
    const early = createProgress();
    const notes = earlierClicks.filter((click) => click.owner === endpoint && `${click.place}` === `${place}`);
    const untold = notes.findLast(storedCopy);
    if (untold) early.fail(untold.rating, new Error("getToken gave no token."), () => notes.forEach(discard));
    return early;
  }

  /** `pressed` is the rating of the button, which differs from `rating` if the click withdraws it. */
  async function cast(place, rating, pressed) {
    const early = earlyAt(place);
    const [shown, clickedInRound, since] = [signIn.rater, round, Date.now()];
    early.startAfresh();
    early.pending = undefined;
    hurry();
    if (answeredRound === round) return shown.ballotAt(place).cast(rating);

    early.pending = rating;
    early.notify();
    const expires = since + LIFETIME_MS;
    const note = { owner: endpoint, place, rating: { feedbackType: rating.feedbackType }, key: newKey(), expires };
    store(note);
    const isLast = () => early.pending === rating;
    const isWanted = () => isLast() && clickedInRound >= signedOutRound;
    // With no element to tell the reader of a failure the click goes on, for as long as a change of user would be seen.
    const mayWait = () => !early.watchers.size && (shown || watchers.size);
    const timeLeft = (error) => {
      if (!isWanted()) return 0;
      return mayWait() ? expires - Date.now() : patienceLeft(since, error);
    };
    try {
      const [rater, askedInRound] = await insist(ask, timeLeft);
      discard(note);
      if (!isLast()) return;
      // On the last user's screen a button is still the new user's choice, but the form may hold the other's words.
      const isAnother = shown && rater !== shown;
      if (isAnother && (askedInRound > clickedInRound || isFromForm(rating)))
        early.fail(pressed, new Error("Another user signed in."));
      else rater.ballotAt(place).cast(isAnother ? pressed : rating, since);
    } catch (error) {
      if (!isWanted()) discard(note);
      if (!isLast()) return;
      early.fail(rating, error, () => discard(note));
    }
    early.pending = undefined;
    early.notify();
  }

  return Object.assign(signIn, { enter, leave, signOut, earlyAt, cast });
}
