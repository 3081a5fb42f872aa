// Starts the dashboard.

import "./ui/base.css";
import { notifyManager } from "@tanstack/preact-query";
import { options, render } from "preact";
import { App } from "./app/App";

// By default both libraries put work off with a timer. A reviewer's next key press can come sooner than that, and a
// background tab slows its timers, so the work is done straight after the current event.
const runSoon = (work: () => void) => queueMicrotask(work);
options.requestAnimationFrame = runSoon;
notifyManager.setScheduler(runSoon);

document.body.replaceChildren();
render(<App />, document.body);
