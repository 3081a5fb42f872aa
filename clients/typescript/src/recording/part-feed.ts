// Hands the parts that the recorder has read on to the UI's streams. A second copy of the SDK's stream would do the
// same, but it takes two more stages, each of which costs time for every word.

export class PartFeed<Part> {
  readonly #parts: Part[] = [];
  readonly #controllers = new Set<ReadableStreamDefaultController<Part>>();
  #end: ((controller: ReadableStreamDefaultController<Part>) => void) | undefined;

  add(part: Part): void {
    this.#parts.push(part);
    for (const controller of this.#controllers) controller.enqueue(part);
  }

  close(): void {
    this.#finish((controller) => controller.close());
  }

  fail(error: unknown): void {
    this.#finish((controller) => controller.error(error));
  }

  /** Every part from the first on. It gives nothing before `ready`, and tells when its reader has left. */
  stream(ready: Promise<unknown>, onCancel: () => void): ReadableStream<Part> {
    let ownController: ReadableStreamDefaultController<Part>;
    let isCancelled = false;
    return new ReadableStream<Part>({
      start: async (controller) => {
        ownController = controller;
        await ready;
        if (isCancelled) return;
        for (const part of this.#parts) controller.enqueue(part);
        this.#controllers.add(controller);
        this.#end?.(controller);
      },
      cancel: () => {
        isCancelled = true;
        this.#controllers.delete(ownController);
        if (this.#controllers.size === 0) onCancel();
      },
    });
  }

  #finish(end: (controller: ReadableStreamDefaultController<Part>) => void): void {
    this.#end = end;
    this.#controllers.forEach(end);
  }
}
