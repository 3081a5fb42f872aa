import assert from "node:assert/strict";
import { test } from "node:test";
import { alertDraftFor, ruleOf } from "../src/pages/settings/alerts/alert-draft";
import { historyOf } from "../src/pages/settings/webhooks/history";
import { NEW_WEBHOOK, webhookRequest } from "../src/pages/settings/webhooks/webhook-draft";
import { THUMBS } from "./samples";

test("complaints are users' votes, unless a filter names another source", () => {
  const sourceOf = (changes) => webhookRequest({ ...NEW_WEBHOOK, ...changes }, [THUMBS]).filters.feedbackSource;
  assert.equal(sourceOf({}), undefined);
  assert.equal(sourceOf({ complaintsOf: "thumbs" }), "user");
  assert.equal(sourceOf({ complaintsOf: "thumbs", filters: [{ field: "feedbackSource", value: "judge" }] }), "judge");
});

test("a webhook's history is in the order of time, and tells a failed test once", () => {
  const [earlier, later] = ["2023-06-01T10:00:00Z", "2023-06-01T11:00:00Z"];
  const webhook = { status: "failing", lastDeliveredAt: null, lastError: "It said 503.", lastErrorAt: earlier };
  const sent = { at: Date.parse(later), lastErrorAt: earlier };
  const problemsOf = (result) => historyOf(webhook, { ...sent, ...result }).map(({ isProblem }) => isProblem);
  assert.deepEqual(problemsOf({ delivered: true }), [true, false]);
  assert.deepEqual(problemsOf({ delivered: false }), [true]);
});

test("an alert takes a view's filters and not its times, and previews at most its last 90 days", () => {
  const view = new URLSearchParams(
    "feedbackType=thumbs&minValue=0&timestamp=x&from=2020-01-01&to=2023-03-31&timeZone=UTC",
  );
  const draft = alertDraftFor("thumbs", view, Date.parse("2023-06-30"));
  assert.deepEqual(ruleOf(draft), { filters: { feedbackType: "thumbs", minValue: 0 }, hours: 24 });
  assert.deepEqual([draft.period.from, draft.period.to, draft.periods.length], ["2023-01-01", "2023-03-31", 3]);
  assert.equal(ruleOf({ ...draft, hours: "1.5" }), undefined);
});
