// The items of OpenAI's Responses API that are not messages.

import { Content, resultTurn } from "./content.js";
import { IMAGE } from "./media.js";
import { type Json, type Report, toolCall, type Turn } from "./turn.js";

const LEFT_OUT_TYPE = /^(reasoning|compaction|item_reference|additional_tools|mcp_.*)$/;

/** Adds the item to the turns. A call joins the assistant turn before it, since one step of the model is one turn. */
export function addResponseItem(turns: Turn[], item: Json, report: Report): void {
  const type = item.type;
  if (typeof type !== "string") throw new TypeError("The item has neither a role nor a type.");
  if (LEFT_OUT_TYPE.test(type)) return;

  if (type === "image_generation_call") {
    turns.push({ role: "assistant", content: IMAGE, hasStandIns: true });
  } else if (type.endsWith("_call")) {
    // A call without this id is one that the provider ran itself.
    if (item.call_id != null) addCall(turns, type, item);
  } else if (type.endsWith("_output") && item.call_id != null) {
    turns.push(resultTurn(item.call_id, outputOf(type, item), report));
  } else {
    turns.push(new Content({ type }, report).asTurn("assistant"));
  }
}

function addCall(turns: Turn[], type: string, item: Json): void {
  const call = toolCall(item.call_id, item.name ?? type, item.arguments ?? item.input ?? item.action ?? item.operation);
  const previous = turns.at(-1);
  if (previous?.role === "assistant") {
    previous.toolCalls = [...(previous.toolCalls ?? []), call];
  } else {
    turns.push({ role: "assistant", toolCalls: [call] });
  }
}

function outputOf(type: string, item: Json): unknown {
  // This output is a screenshot.
  if (type === "computer_call_output") return [{ type: "input_image" }];
  return item.output;
}
