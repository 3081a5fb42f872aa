// `thumbtally/ai`, which records a call of the AI SDK's `streamText`.

import {
  createUIMessageStreamResponse,
  type InferUIMessageChunk,
  type OutputInterface,
  streamText,
  toUIMessageStream,
  type ToolSet,
  type UIMessage,
  type UIMessageStreamOptions,
} from "ai";

import type { AnswerOptions, RecordedAnswer } from "./recording/answer-types.js";
import type { StreamingAnswer } from "./recording/answer.js";
import type { Recorder } from "./recording/recorder.js";
import { StreamedCall } from "./recording/streamed-call.js";

type Context = Record<string, unknown>;
type StreamText<T extends ToolSet, C extends Context, O extends OutputInterface> = typeof streamText<T, C, O>;
type ResponseOptions = Omit<Parameters<typeof createUIMessageStreamResponse>[0], "stream">;

/** The metadata of a recorded answer, as in `useChat<UIMessage<TicketMetadata>>()`. */
export interface TicketMetadata {
  ticket?: string;
}

export interface RecordedCall<Result> {
  /** What `streamText` returned. */
  result: Result;
  /** Gives the `id` and the `ticket`, and takes late fields with `set`. It ends by itself. */
  answer: RecordedAnswer;
  /** The SDK's `toUIMessageStream`, with the ticket in the message's metadata. */
  toUIMessageStream<M extends UIMessage>(options?: UIMessageStreamOptions<M>): ReadableStream<InferUIMessageChunk<M>>;
  /** That stream as the response that `useChat` reads. */
  toUIMessageStreamResponse<M extends UIMessage>(options?: UIMessageStreamOptions<M> & ResponseOptions): Response;
}

/** Calls `streamText` with `request`, and records its answer with its tool steps. `fields` are such as `environment`. */
export function recordStreamText<
  T extends ToolSet,
  C extends Context = Context,
  O extends OutputInterface = OutputInterface<string, string, never>,
>(
  recorder: Recorder,
  conversationId: string,
  userId: string | null | undefined,
  request: Parameters<StreamText<T, C, O>>[0],
  fields: Omit<AnswerOptions, "system" | "tools"> = {},
): RecordedCall<ReturnType<StreamText<T, C, O>>> {
  const call = new StreamedCall<T>(request);
  const onStepStart = request.onStepStart ?? request.experimental_onStepStart;
  const onModelCallStart = request.onLanguageModelCallStart ?? request.experimental_onLanguageModelCallStart;
  const result = streamText<T, C, O>({
    ...request,
    onStepStart: (event) => {
      call.noteStep(event.stepNumber, event);
      return onStepStart?.(event);
    },
    onLanguageModelCallStart: (event) => {
      call.noteTools(event.tools);
      return onModelCallStart?.(event);
    },
  });

  const answer = recorder.answer(conversationId, userId, [], fields) as StreamingAnswer;
  answer.follow(() => call.summarize());
  // Each use of `result.stream` is a copy of its own, so the host may read the result in any way.
  const stopRecording = call.record(result.stream, answer);

  function uiStream<M extends UIMessage>(options: UIMessageStreamOptions<M> = {}) {
    let ticket: string | undefined;
    const signed = answer.ticket.then((value) => (ticket = value));
    const firstPartType = options.sendStart === false ? "start-step" : "start";
    return toUIMessageStream<T, M>({
      ...options,
      stream: call.feed.stream(signed, stopRecording),
      tools: request.tools,
      messageMetadata: ({ part }) => {
        const metadata = options.messageMetadata?.({ part });
        if (part.type !== firstPartType || !ticket) return metadata;
        return { ...(metadata as object), ticket } as typeof metadata;
      },
    });
  }
  return {
    result,
    answer,
    toUIMessageStream: uiStream,
    toUIMessageStreamResponse: (options) => createUIMessageStreamResponse({ ...options, stream: uiStream(options) }),
  };
}
