import assert from "node:assert/strict";
import { test } from "node:test";
import { addDays, isDay, isoTime, startOfDay } from "../src/text/days";
import { directionOf, openingOf, passagesOf } from "../src/text/prose";

test("a day must exist, and have a year of four digits", () => {
  assert.deepEqual(["2024-02-29", "2023-02-29", "2023-11-31", "0023-06-25", "soon"].map(isDay), [
    true,
    false,
    false,
    false,
    false,
  ]);
  assert.equal(addDays("2024-03-01", -1), "2024-02-29");
});

test("a day starts at its first instant, also where daylight saving skips midnight", () => {
  assert.equal(isoTime(startOfDay("2023-06-27", "America/Los_Angeles")), "2023-06-27T07:00:00.000Z");
  assert.equal(isoTime(startOfDay("2023-09-03", "America/Santiago")), "2023-09-03T04:00:00.000Z");
  assert.equal(isoTime(startOfDay("2023-06-27", "Pacific/Kiritimati")), "2023-06-26T10:00:00.000Z");
});

test("text runs in the direction of most of its words", () => {
  assert.equal(directionOf("GPT לא ענה נכון"), "rtl");
  assert.equal(directionOf("שלום is the word for hello"), "ltr");
  assert.equal(directionOf("1234"), "ltr");
});

test("a passage ends where the direction changes, and a line with no letters changes none", () => {
  assert.deepEqual(passagesOf("לא נכון\n\n42\nprint(x)"), [
    { direction: "rtl", text: "לא נכון\n\n42" },
    { direction: "ltr", text: "print(x)" },
  ]);
});

test("an opening is five lines, or ends with a whole word, and splits no character", () => {
  assert.equal(openingOf("1\n2\n3\n4\n5\n6"), "1\n2\n3\n4\n5");
  assert.match(openingOf("lengthy ".repeat(100)), /^(lengthy ){36}lengthy$/);
  assert.equal(openingOf("👍".repeat(450)), "👍".repeat(300));
});
