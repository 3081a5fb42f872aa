import assert from "node:assert/strict";
import { test } from "node:test";
import { axisFor } from "../src/charts/axis";
import { lastDayAfterPoint, readableUnit, seriesOf, timelineOf, unitForDays } from "../src/charts/timeline";
import { addDays } from "../src/text/days";

const pointOn = (day, count = 1) => ({ timestamp: `${day}T00:00:00Z`, count, mean: 1 });

test("an axis covers its values, also one value alone and one outside the type's range", () => {
  assert.deepEqual(axisFor([0.12, 0.93]).ticks, [0, 0.2, 0.4, 0.6, 0.8, 1]);
  assert.equal(axisFor([1], { range: [0, 1] }).position(1), 100);
  const score = { range: [1, 5], fixedTicks: [1, 3, 5] };
  assert.deepEqual(axisFor([2], score).ticks, [1, 3, 5]);
  assert.ok(axisFor([2, 70], score).position(70) <= 100);
});

test("a longer period is asked for in a longer unit", () => {
  const starts = ["2023-06-29", "2023-06-01", "2023-01-01", "2020-01-01", undefined];
  assert.deepEqual(
    starts.map((from) => unitForDays({ from, to: "2023-06-30" })),
    ["hour", "day", "week", "month", "day"],
  );
});

test("many days with few votes each are shown by week", () => {
  const points = Array.from({ length: 60 }, (_, index) => pointOn(addDays("2023-01-01", index)));
  const series = seriesOf(points, "day", { from: undefined, to: "2023-06-30" }, "UTC");
  assert.equal(readableUnit(series, 60), "week");
  assert.equal(readableUnit(series, 600), "day");
});

test("the period cuts its first and last week short", () => {
  const series = seriesOf(
    [pointOn("2023-05-29"), pointOn("2023-06-26")],
    "week",
    { from: "2023-06-01", to: "2023-06-28" },
    "UTC",
  );
  const { slotCount, points } = timelineOf(series);
  assert.equal(slotCount, 5);
  assert.deepEqual(
    points.map((point) => point.days),
    [
      { from: "2023-06-01", to: "2023-06-04" },
      { from: "2023-06-26", to: "2023-06-28" },
    ],
  );
});

test("the day on which the clocks go back has 25 hours", () => {
  const series = seriesOf([], "hour", { from: "2023-11-05", to: "2023-11-05" }, "America/Los_Angeles");
  assert.equal(timelineOf(series).slotCount, 25);
});

test("a click asks about a week of days, four weeks or three months", () => {
  const ends = ["day", "week", "month", "hour"].map((unit) => lastDayAfterPoint(unit, { start: "2023-05-01" }));
  assert.deepEqual(ends, ["2023-05-07", "2023-05-28", "2023-07-31", undefined]);
});
