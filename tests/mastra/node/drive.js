// Calls every feedback method of Mastra's own client, and prints the answers.
import { MastraClient } from "@mastra/client-js";

const [baseUrl, key] = process.argv.slice(2);
const client = new MastraClient({ baseUrl, headers: { Authorization: `Bearer ${key}` }, retries: 0 });
const called = new Set();
const call = (method, input) => called.add(method) && client[method](input);

async function counted(total) {
  while ((await call("listFeedback")).pagination.total !== total) await new Promise((wake) => setTimeout(wake, 50));
}

const { deltaCursor } = await call("listFeedback", { mode: "delta" });
const oddId = "a b/é";
for (const [feedbackId, value, entityName] of [[oddId, 2, "chef"], ["b", 4, "chef"], ["c", 9, "guide"], ["d", 0, "guide"]]) {
  const feedback = { feedbackId, traceId: "t1", feedbackType: "rating", value, entityName, tags: ["beta"] };
  await call("createFeedback", { feedback });
}
await counted(4);
const reviewed = await call("updateFeedbackReviewStatus", { feedbackId: oddId, reviewStatus: "reviewed" });
await call("deleteFeedback", { feedbackIds: ["d"] });
await counted(3);

const now = Date.now();
const filters = { timestamp: { start: new Date(now - 3_600_000), end: new Date(now + 3_600_000) }, tags: ["beta"] };
const query = { feedbackType: "rating", filters };
const answers = {
  reviewed,
  page: await call("listFeedback", {
    filters: { ...filters, entityName: "chef" },
    pagination: { page: 0, perPage: 1 },
    orderBy: { field: "timestamp", direction: "ASC" },
  }),
  delta: await call("listFeedback", { mode: "delta", after: deltaCursor, limit: 10 }),
  aggregate: await call("getFeedbackAggregate", { ...query, aggregation: "avg", comparePeriod: "previous_day" }),
  breakdown: await call("getFeedbackBreakdown", { ...query, aggregation: "min", groupBy: ["entityName"] }),
  timeSeries: await call("getFeedbackTimeSeries", { ...query, aggregation: "sum", interval: "1d" }),
  percentiles: await call("getFeedbackPercentiles", { ...query, percentiles: [1], interval: "1d" }),
  refused: await call("getFeedbackAggregate", { ...query, aggregation: "median" }).catch((error) => error.status),
};
const methods = Object.getOwnPropertyNames(MastraClient.prototype).filter((name) => /feedback/i.test(name));
console.log(JSON.stringify({ ...answers, uncalled: methods.filter((name) => !called.has(name)) }));
