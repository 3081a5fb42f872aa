// Keys that let a write be sent again without being stored twice.

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP to another machine. */
export function newIdempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** Gives the same key for as long as it is asked about the same body. */
export class IdempotencyKeys {
  #lastBody = "";
  #key = "";

  keyFor(body: object): string {
    const json = JSON.stringify(body);
    if (json !== this.#lastBody) this.#key = newIdempotencyKey();
    this.#lastBody = json;
    return this.#key;
  }
}
