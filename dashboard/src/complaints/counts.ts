// How many complaints a list holds.

import { RequestError } from "../api/errors";
import { readAnalytics } from "../api/figures";
import type { Filters, Stats } from "../api/types";

export interface ComplaintCounts {
  total: number;
  waiting: number;
}

/** The server's `count` leaves out the values that are text, which a list includes. */
export function recordsIn(stats: Stats | undefined): number {
  return (stats?.count ?? 0) + (stats?.strings ?? 0);
}

/** A list is of use without its counts, so both are 0 if they cannot be read. */
export async function countComplaints(signal: AbortSignal, filters: Filters): Promise<ComplaintCounts> {
  try {
    const { totals, groups } = await readAnalytics(signal, { ...filters, groupBy: "reviewStatus" });
    const waiting = groups.find((group) => group.dimensions.reviewStatus === "needs-review");
    return { total: recordsIn(totals), waiting: recordsIn(waiting) };
  } catch (error) {
    if (error instanceof RequestError) return { total: 0, waiting: 0 };
    throw error;
  }
}
