// What the page says when a read hangs, fails or is refused. A fault that may pass gets one notice and one retry for all.

import { ApiError, events, isSlow } from "./api.js";
import { notice } from "./controls.js";
import { fill, h } from "./dom.js";
import { reset } from "./router.js";

const bar = h("div.trouble", { role: "alert" });
let fault;
let retry;

function draw() {
  const advice = fault?.status === 0 ? "Check your network." : "No vote is lost.";
  const words = fault
    ? [h("b", {}, "Some figures did not load."), ` ${fault.message} ${advice}`]
    : isSlow() && [h("b", {}, "The server is slow to answer."), " Still waiting."];
  fill(bar, words && [h("p", {}, words), h("button.primary", { id: "retry", onclick: retry }, "Try again")]);
}

export function troubleBar(tryAgain) {
  retry = tryAgain;
  events.addEventListener("pace", draw);
  events.addEventListener("started-over", () => {
    fault = undefined;
    draw();
  });
  return bar;
}

/** A title and the reason, for the place where the answer would have been. */
export function explain(error) {
  if (!(error instanceof ApiError)) throw error;
  if (error.status === 400) return ["This view is not valid", error.message];
  if (error.status === 403) return ["This key may not read feedback", error.message];
  if (error.refused) return ["Too much to read at once", error.message];
  if (!error.abandoned && error.status !== 401) {
    fault = error;
    draw();
  }
  return ["Not loaded"];
}

export function failure(error) {
  const [title, reason] = explain(error);
  return notice(title, reason ?? [], error.status === 400 && h("button", { onclick: () => reset() }, "Reset the view"));
}
