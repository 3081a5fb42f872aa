// For the benchmark: each line in is a call to Mastra's DuckDB store, and each line out its answer and its seconds.
import { createInterface } from "node:readline";
import { DuckDBStore } from "@mastra/duckdb";

const database = new DuckDBStore({ path: ":memory:" });
await database.init();
const store = await database.getStore("observability");
const withDates = (_, value) => (typeof value === "string" && /^\d{4}-\d\d-\d\dT/.test(value) ? new Date(value) : value);

for await (const line of createInterface({ input: process.stdin })) {
  const [method, argument] = JSON.parse(line, withDates);
  const started = performance.now();
  const answer = await store[method](argument);
  console.log(JSON.stringify([answer, (performance.now() - started) / 1000]));
}
