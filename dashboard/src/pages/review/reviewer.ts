// Who is reviewing: the user of a personal key, or else the name that is given in this tab.

import { mayReview } from "../../api/scopes";
import { activeSession } from "../../api/session";
import type { Identity } from "../../api/types";
import { storedInTab, type Stored } from "../../browser/tab-storage";
import { ReviewStore } from "./entries";
import { Outbox } from "./saving/outbox";

export interface Reviewer {
  /** These two are absent for a key that only reads, and for a shared key until the name is given. */
  name: string | undefined;
  outbox: Outbox | undefined;
  store: ReviewStore;
}

export function givenName(identity: Identity): Stored<string> {
  return storedInTab("reviewer", [identity.tenant]);
}

export function reviewerOf(identity: Identity): Reviewer {
  const name = mayReview(identity) ? (identity.userId ?? givenName(identity).value) : undefined;
  const session = activeSession();
  // An outbox goes on sending after its page is left, so opening the page again must not start a second one.
  return session.remember(`reviewer ${name ?? ""}`, () => {
    const store = new ReviewStore(identity.tenant, name);
    return { name, store, outbox: name === undefined ? undefined : new Outbox(session, store, name) };
  });
}
