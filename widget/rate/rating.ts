// The widget as the rating page uses it: only a person can work it, and the page can read its state.

import type { Link } from "./link.ts";

type RatingElement = HTMLElement & { value: number | string | null; shadowRoot: ShadowRoot };

export interface Choice {
  name: string;
  /** Votes for it. Call this only for a person's click. */
  choose(): void;
}

export interface Rating {
  element: RatingElement;
  /** Whether the widget has its type, and so shows something. */
  isDrawn(): boolean;
  /** Whether the widget shows a vote that the API holds, and nothing has failed. */
  isSaved(): boolean;
  /** The choice that has this value, unless the type has none or it is chosen already. */
  choiceOf(value: string): Choice | undefined;
}

const TEXTS = { delayed: "Not sent yet. Keep this page open, or open the link again later." };

export function createRating({ ticket, type }: Link, onChange: () => void): Rating {
  const element = document.createElement("thumbtally-rating") as RatingElement;
  element.setAttribute("ticket", ticket);
  element.setAttribute("type", type ?? "");
  element.setAttribute("details", "always");
  element.setAttribute("texts", JSON.stringify(TEXTS));
  const root = element.shadowRoot;
  new MutationObserver(onChange).observe(root, { subtree: true, childList: true, attributes: true });

  // Mail scanners run a page's scripts, and some of them call `click()` on its buttons.
  let isForPerson = false;
  let wasClickTrusted = false;
  function stopUnlessTrusted(event: Event): void {
    if (event.type === "click") wasClickTrusted = event.isTrusted;
    // A browser trusts a form's submit event even where a script's click caused it.
    const isTrusted = event.type === "submit" ? wasClickTrusted : event.isTrusted;
    // The widget itself clicks a reason when Enter is pressed on it, and that sends nothing.
    const isReasonTicked = event.target instanceof HTMLInputElement && event.target.type === "checkbox";
    if (isTrusted || isForPerson || isReasonTicked) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const name of ["click", "change", "submit"]) root.addEventListener(name, stopUnlessTrusted, { capture: true });

  /** The control takes the focus, since the button that the person clicked is about to be hidden. */
  function workForPerson(control: HTMLElement, action: () => void): void {
    control.focus();
    isForPerson = true;
    action();
    isForPerson = false;
  }

  function buttonChoice(value: string): Choice | undefined {
    const buttons = root.querySelectorAll<HTMLButtonElement>("[part~=button]");
    const button = [...buttons].find((each) => each.value === value);
    if (!button) return undefined;
    return { name: button.title || button.textContent, choose: () => workForPerson(button, () => button.click()) };
  }

  function fieldChoice(field: HTMLInputElement, value: string): Choice | undefined {
    const trial = field.cloneNode() as HTMLInputElement;
    trial.value = value;
    if (!trial.value || !trial.validity.valid) return undefined;
    function enter(): void {
      field.value = value;
      field.dispatchEvent(new Event("change"));
    }
    return { name: value, choose: () => workForPerson(field, enter) };
  }

  return {
    element,
    isDrawn: () => root.childElementCount > 0,
    isSaved: () => element.value !== null && !root.querySelector("[part~=pending], [part~=failed]"),
    choiceOf(value) {
      if (element.value !== null && String(element.value) === value) return undefined;
      const field = root.querySelector<HTMLInputElement>("[part=number]");
      return field ? fieldChoice(field, value) : buttonChoice(value);
    },
  };
}
