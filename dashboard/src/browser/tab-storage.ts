// JSON values that outlive a reload, in the tab's session storage. Signing out removes all of them.

import { signal, type Signal } from "@preact/signals";

const PREFIX = "thumbtally:";

/** A component that reads `value` is drawn again when it changes. Setting `undefined` removes it. */
export interface Stored<T> {
  value: T | undefined;
}

const signalsByKey = new Map<string, Signal<unknown>>();

function signalFor(key: string): Signal<unknown> {
  let found = signalsByKey.get(key);
  if (!found) {
    const json = sessionStorage.getItem(key);
    found = signal(json === null ? undefined : (JSON.parse(json) as unknown));
    signalsByKey.set(key, found);
  }
  return found;
}

/** `owner` keeps apart the values of different tenants and reviewers who use one tab. */
export function storedInTab<T>(name: string, owner: (string | undefined)[]): Stored<T> {
  const key = `${PREFIX}${name} ${JSON.stringify(owner)}`;
  return {
    get value() {
      return signalFor(key).value as T | undefined;
    },
    set value(value) {
      if (value === undefined) sessionStorage.removeItem(key);
      else sessionStorage.setItem(key, JSON.stringify(value));
      signalFor(key).value = value;
    },
  };
}

/** Whether any owner has a value whose name starts with this word. */
export function tabHolds(word: string): boolean {
  return Object.keys(sessionStorage).some((key) => key.startsWith(`${PREFIX}${word} `));
}

export function clearTab(): void {
  sessionStorage.clear();
  signalsByKey.clear();
}
