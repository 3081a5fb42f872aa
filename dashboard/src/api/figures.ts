// The reads of figures. Each knows whether it is quick, or goes through every vote.

import { isRefusal } from "./errors";
import { read, slowRead } from "./requests";
import type { Agreement, AgreementQuery, Analytics, AnalyticsQuery, Decision, DecisionQuery } from "./types";

export function readAnalytics(signal: AbortSignal, query: AnalyticsQuery): Promise<Analytics> {
  return read(signal, (client) => client.request("GET /v1/analytics", { query }));
}

/** The counts of votes and of answers. If the answers are too many to count, the votes come alone. */
export async function readCounts(signal: AbortSignal, query: AnalyticsQuery): Promise<Analytics> {
  try {
    return await readAnalytics(signal, { ...query, include: "answers" });
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return readAnalytics(signal, query);
  }
}

export function readRaters(signal: AbortSignal, query: AnalyticsQuery): Promise<Analytics> {
  return slowRead(signal, (client) => client.request("GET /v1/analytics", { query: { ...query, include: "raters" } }));
}

export function readDecision(signal: AbortSignal, query: DecisionQuery): Promise<Decision> {
  return slowRead(signal, (client) => client.request("GET /v1/analytics/decision", { query }));
}

export function readAgreement(signal: AbortSignal, query: AgreementQuery): Promise<Agreement> {
  return slowRead(signal, (client) => client.request("GET /v1/analytics/agreement", { query }));
}
