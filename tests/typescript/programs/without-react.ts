// tsc must accept this program in an app that has neither React nor the AI SDK. It is never run.

import { Recorder } from "thumbtally";
import "thumbtally/widget";

export const flushed: boolean = await new Recorder().flush({ timeout: 1 });
export const value: number | string | null | undefined = document.querySelector("thumbtally-rating")?.value;
document.addEventListener("thumbtally-error", (event) => console.log(event.detail.error.status));
