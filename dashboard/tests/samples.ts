// Types, records and decisions for the unit tests. Each has only the fields that the logic reads.

import { typeNamed } from "../src/kinds";

export const THUMBS = {
  ...typeNamed("thumbs", []),
  defined: true,
  builtIn: true,
  kind: "binary",
  higherIsBetter: true,
  complaints: { maxValue: 0 },
};

export function definedType(name, definition) {
  return { ...typeNamed(name, []), defined: true, higherIsBetter: true, ...definition };
}

export function record(fields) {
  return {
    feedbackType: "thumbs",
    value: 1,
    timestamp: "2023-06-28T12:00:00Z",
    reasons: [],
    comment: null,
    correction: null,
    ...fields,
  };
}
