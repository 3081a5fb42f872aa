import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeParameters } from "../src/browser/parameters";
import { pairOf } from "../src/pages/feedback/grouping";
import { splitOf } from "../src/pages/feedback/period";
import { addressOf, readView } from "../src/pages/feedback/view";
import { record, THUMBS } from "./samples";

const NOW = Date.parse("2023-06-30T12:00:00Z");
const WEEK_LATER = Date.parse("2023-07-07T12:00:00Z");
const TENANT = {
  types: [THUMBS],
  latestRecords: [
    record({ modelId: "large", entityName: "help", feedbackUserId: "ann" }),
    record({ modelId: "small", entityName: "help", feedbackUserId: "bob" }),
  ],
};

function viewOf(query, state = {}, now = NOW) {
  return readView({ parameters: new URLSearchParams(`timeZone=UTC&${query}`), state }, TENANT, now);
}

test("a link keeps its days, while the tab that chose a range moves on", () => {
  const { values, state } = addressOf(viewOf(""), undefined);
  const link = encodeParameters(values).toString();
  assert.deepEqual(
    [viewOf(link, {}, WEEK_LATER).period.from, viewOf(link, state, WEEK_LATER).period.from],
    ["2023-06-01", "2023-06-08"],
  );
});

test("a tenant with no recent vote is shown all time", () => {
  assert.equal(viewOf("", {}, Date.parse("2024-01-01")).period.range, "all");
});

test("a filter on the compared field lets another stand in, which is never the rater", () => {
  const { values, state } = addressOf(viewOf("a=small&b=large"), undefined);
  const link = encodeParameters(values).toString();
  const filtered = viewOf(`${link}&modelId=small`, state);
  assert.deepEqual([filtered.by, filtered.a], ["entityName", undefined]);

  const after = addressOf(filtered, undefined);
  const restored = viewOf(encodeParameters({ ...after.values, modelId: undefined }).toString(), after.state);
  assert.deepEqual([restored.by, restored.a, restored.b], ["modelId", "small", "large"]);
});

test("the pair is the two largest named groups with votes, but for what was chosen", () => {
  const groups = [
    { name: undefined, count: 9 },
    { name: "x", count: 5 },
    { name: "y", count: 2 },
    { name: "z", count: 0 },
  ];
  assert.deepEqual(pairOf({}, groups), { a: "x", b: "y" });
  assert.deepEqual(pairOf({ b: "x" }, groups), { a: "y", b: "x" });
  assert.deepEqual(pairOf({ a: "y", b: "y" }, groups), { a: "y", b: "x" });
  assert.equal(pairOf({}, groups.slice(0, 2)), undefined);
});

test("a split is inside only with time on both sides of it, and After ends early only within the period", () => {
  const days = { from: "2023-06-10", to: "2023-06-20" };
  const splits = ["2023-06-10", "2023-06-10T01:00:00Z", "2023-06-20", "2023-06-21", "soon"];
  assert.deepEqual(
    splits.map((text) => splitOf(text, undefined, days, "UTC")?.isInside),
    [false, true, true, false, undefined],
  );
  const ends = ["2023-06-14", "2023-06-15", "2023-06-20"].map(
    (until) => splitOf("2023-06-15", until, days, "UTC").until,
  );
  assert.deepEqual(ends, [undefined, "2023-06-15", undefined]);
});
