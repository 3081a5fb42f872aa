// Plays the scripted chat through the AI SDK, records it in the given way, and rates its last answer with the ticket.

import { readFileSync } from "node:fs";

import * as ai from "ai";
import { Client, Recorder } from "thumbtally";
import { recordStreamText } from "thumbtally/ai";

import { calls, finish, says, scriptedModel, thinks, uiMessageOf } from "./scripted-model.mjs";

const [file, way] = process.argv.slice(2);
const script = JSON.parse(readFileSync(file, "utf8"));

const model = scriptedModel(
  script.steps.map((step) => [
    ...thinks(step.reasoning),
    ...says(...step.text.split(/(?= )/)),
    ...step.calls.map(({ id, name, input }) => calls(id, name, input)),
    finish(step.calls.length > 0 ? "tool-calls" : "stop"),
  ]),
);
const [{ function: definition }] = script.tools;
const weather = ai.tool({
  description: definition.description,
  inputSchema: ai.jsonSchema(definition.parameters),
  execute: ({ city }) => script.results[city],
});
const request = { model, tools: { weather }, instructions: script.system, stopWhen: ai.isStepCount(5) };

const isStepStart = (part) => part.type === "step-start";
const errors = [];
const recorder = new Recorder({ onError: (error) => errors.push(error) });
const uiMessages = [];
let answer;
for (const text of script.prompts) {
  uiMessages.push({ id: ai.generateId(), role: "user", parts: [{ type: "text", text }] });
  const messages = await ai.convertToModelMessages(uiMessages);
  if (way === "recordStreamText") {
    const recorded = recordStreamText(recorder, "c1", "ann", { ...request, messages });
    answer = recorded.answer;
    uiMessages.push(await uiMessageOf(recorded.toUIMessageStream()));
  } else {
    const result = ai.streamText({ ...request, messages });
    const message = await uiMessageOf(ai.toUIMessageStream({ stream: result.stream }));
    const earlierSteps = { ...message, parts: message.parts.slice(0, message.parts.findLastIndex(isStepStart)) };
    const [history, steps] = {
      "UI messages": [uiMessages, [earlierSteps]],
      "model messages": [messages, (await result.responseMessages).slice(0, -1)],
    }[way];
    answer = recorder.answer("c1", "ann", history, { system: script.system, tools: script.tools });
    answer.addSteps(steps);
    answer.write(await result.text);
    answer.end();
    uiMessages.push(message);
  }
}

if (!(await recorder.flush({ timeout: 120 })) || errors.length > 0) throw new AggregateError(errors);
await new Client({ key: await answer.ticket }).rate("c1", answer.id, 1);
