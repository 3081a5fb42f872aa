// What one `streamText` call has done so far. Its answer is its last step, and the steps before are part of the history.

import type { Prompt, TextStreamPart, ToolSet } from "ai";

import type { Json } from "../messages/turn.js";
import type { AnswerStatus, ChatHistory, RecordedAnswer } from "./answer-types.js";
import { type CallSummary, statusAfter } from "./answer.js";
import { PartFeed } from "./part-feed.js";

type Request = Prompt & { model: string | { modelId: string }; abortSignal?: AbortSignal | undefined };

/** What the model was given for one step. */
interface Step {
  messages: ChatHistory;
  instructions: unknown;
  modelId: string;
  provider?: string;
}

export class StreamedCall<Tools extends ToolSet> {
  readonly feed = new PartFeed<TextStreamPart<Tools>>();
  readonly #signal: AbortSignal | undefined;
  /** The SDK can start a step while the parts of the one before are still on their way here. */
  readonly #stepsByNumber = new Map<number, Step>();
  /** The step whose parts are being read. */
  #step: Step;
  #parts: Json[] = [];
  readonly #textParts = new Map<string, { type: "text"; text: string }>();
  #finishedSteps = 0;
  #tools: unknown;
  #inputTokens: number | undefined;
  #outputTokens: number | undefined;
  #status: AnswerStatus = "complete";

  /** The request stands in until the first step starts, which an invalid prompt or an early abort prevents. */
  constructor({ model, prompt, messages, instructions, system, abortSignal }: Request) {
    this.#signal = abortSignal;
    const modelId = typeof model === "string" ? model : model.modelId;
    this.#step = { messages: (prompt ?? messages ?? []).slice(), instructions: instructions ?? system, modelId };
  }

  /** A step's messages hold the earlier steps, as they are after `prepareStep` and the tools' `toModelOutput`. */
  noteStep(stepNumber: number, step: Step): void {
    this.#stepsByNumber.set(stepNumber, step);
  }

  noteTools(tools: unknown): void {
    this.#tools = tools;
  }

  /** Reads the stream to its end, and then ends the answer. Returns a function that stops both at once. */
  record(stream: ReadableStream<TextStreamPart<Tools>>, answer: RecordedAnswer): () => void {
    const reader = stream.getReader();
    void this.#readAll(reader).then((status) => answer.end(status));
    return () => {
      if (this.#status === "complete") this.#status = "stopped";
      void answer.end(this.#status);
      reader.cancel().catch(() => undefined);
    };
  }

  summarize(): CallSummary {
    // A step whose request failed or was aborted has no parts. The answer is then that empty step.
    this.#advanceStep();
    const { messages, instructions, modelId, provider } = this.#step;
    const measures = { inputTokens: this.#inputTokens, outputTokens: this.#outputTokens };
    const fields = { modelId, modelProvider: provider, content: this.#parts, ...measures };
    return { messages, system: instructions, tools: this.#tools, fields };
  }

  async #readAll(reader: ReadableStreamDefaultReader<TextStreamPart<Tools>>): Promise<AnswerStatus> {
    try {
      for (;;) {
        const { done, value } = await reader.read();
        if (done) break;
        this.#notePart(value);
        this.feed.add(value);
      }
      this.feed.close();
      return this.#status;
    } catch (error) {
      this.feed.fail(error);
      return statusAfter(error);
    }
  }

  #notePart(part: TextStreamPart<Tools>): void {
    switch (part.type) {
      case "start-step":
        this.#advanceStep();
        break;
      case "text-start":
        this.#textParts.delete(part.id);
        break;
      case "text-delta":
        this.#addText(part.id, part.text);
        break;
      case "tool-call":
        this.#parts.push({ ...part });
        break;
      case "file":
        this.#parts.push({ type: "file", mediaType: part.file.mediaType });
        break;
      case "finish-step":
        this.#finishedSteps += 1;
        this.#inputTokens = add(this.#inputTokens, part.usage.inputTokens);
        this.#outputTokens = add(this.#outputTokens, part.usage.outputTokens);
        if (part.finishReason === "error") this.#status = "failed";
        break;
      case "error":
        this.#status = "failed";
        break;
      case "abort":
        this.#status = this.#statusAfterAbort();
        break;
    }
  }

  #advanceStep(): void {
    const next = this.#stepsByNumber.get(this.#finishedSteps);
    if (!next || next === this.#step) return;
    this.#step = next;
    this.#parts = [];
    this.#textParts.clear();
  }

  #addText(id: string, text: string): void {
    let part = this.#textParts.get(id);
    if (!part) {
      part = { type: "text", text: "" };
      this.#textParts.set(id, part);
      this.#parts.push(part);
    }
    part.text += text;
  }

  /** A time-out is an abort too, the SDK's own or the host's, but no reader asked for it. */
  #statusAfterAbort(): AnswerStatus {
    const reason: unknown = this.#signal?.reason;
    const timedOut = !this.#signal?.aborted || (reason instanceof Error && reason.name === "TimeoutError");
    return timedOut ? "failed" : "stopped";
  }
}

/** A count that no step reported stays unknown, and is not 0. */
function add(total: number | undefined, count: number | undefined): number | undefined {
  if (count === undefined) return total;
  return (total ?? 0) + count;
}
