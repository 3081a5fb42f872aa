// What a feedback type looks like: its buttons, or a field for a number that has too many values for buttons.

import { make } from "./dom.js";

const MOST_BUTTONS = 11;
const THUMB = "M7 10.5 11.5 3c2 0 3 1.5 2.5 3.5l-.7 3H19a2 2 0 0 1 2 2.4l-1.4 6.5a2 2 0 0 1-2 1.6H7zM3 10.5h1V20H3z";

/** These are spelled as `GET /v1/types` gives them, which saves the usual page a request. */
export const BUILT_IN = [
  { name: "thumbs", builtIn: true, kind: "binary", complaints: { maxValue: 0 } },
  { name: "scale", builtIn: true, min: 1, max: 10, integer: true, complaints: { maxValue: 5 } },
];

export function isComplaint({ complaints }, value) {
  return Boolean(complaints) && value >= (complaints.minValue ?? value) && value <= (complaints.maxValue ?? value);
}

/**
 * Gives a map from each value to its button, or from undefined to the field that takes any number.
 * `onChoose` gets the value, or null from a field that was emptied. `onInvalid` gets the text that says what is allowed.
 */
export function drawChoices({ builtIn, kind, min, max, integer, categories }, texts, onChoose, onInvalid) {
  const controls = new Map();
  const thumb = () => make("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, make("path", { d: THUMB }));

  /** A button needs a name only if its face does not say it all. */
  function addButton(value, part, face, name) {
    const button = make(
      "button",
      { part: `button ${part}`, value, ...(name && { title: name, "aria-label": name }) },
      face,
    );
    button.onclick = () => onChoose(value);
    controls.set(value, button);
  }

  if (kind === "category") {
    for (const label of categories) addButton(label, "option", label);
  } else if (kind === "binary" && builtIn) {
    addButton(1, "up", thumb(), texts.up);
    addButton(0, "down", thumb(), texts.down);
  } else if (kind === "binary") {
    addButton(1, "option", texts.yes);
    addButton(0, "option", texts.no);
  } else if (integer && max - min < MOST_BUTTONS && Number.isSafeInteger(Math.ceil(max))) {
    for (let n = Math.ceil(min); n <= max; n++)
      addButton(n, "score", n, texts.score.replace("{n}", n).replace("{max}", max));
  } else {
    const step = integer ? 1 : "any";
    const field = make("input", {
      part: "number",
      type: "number",
      // A browser counts the steps from the least value.
      min: integer ? Math.ceil(min) : min,
      max,
      step,
      placeholder: `${min} – ${max}`,
      "aria-label": texts.group,
    });
    const rule = (integer ? texts.wholeRange : texts.range).replace("{min}", min).replace("{max}", max);
    const refuseInvalid = () => {
      if (!field.validity.valid) onInvalid(rule);
    };
    field.onchange = () => {
      if (field.validity.valid) onChoose(field.value ? field.valueAsNumber : null);
      else onInvalid(rule);
    };
    // Text that is no number leaves an empty field's value as it was, so no change is reported.
    field.onblur = refuseInvalid;
    field.onkeyup = (event) => {
      if (event.key === "Enter") refuseInvalid();
    };
    controls.set(undefined, field);
  }
  return controls;
}
