// What the panels ask the API about a view. Two panels that ask the same thing share the answer.

import { queryOptions, useQuery, type QueryClient } from "@tanstack/preact-query";
import { isRefusal } from "../../api/errors";
import { readCounts, readDecision, readRaters } from "../../api/figures";
import type { Analytics, AnalyticsQuery, Decision, DecisionQuery, Side } from "../../api/types";
import { INTERVALS, seriesOf, unitForDays, type Series } from "../../charts/timeline";
import { hasFewValues } from "../../filters/fields";
import { isoTime, startOfDay } from "../../text/days";
import type { Loadable } from "../../ui/loading";
import type { Pair } from "./grouping";
import { previousPeriod, type Split } from "./period";
import type { View } from "./view";

/** The key of every figure of a view starts with this, so that other votes or another grouping read all again. */
export function figuresKey(view: View): unknown[] {
  return ["figures", view.query, view.by];
}

/**
 * Votes keep arriving, so a figure that is read now may not fit those on the screen. This reads the counts again, which
 * is cheap, and if they have changed it reads the other figures again too.
 */
export async function bringFiguresUpToDate(queryClient: QueryClient, view: View): Promise<void> {
  const cache = queryClient.getQueryCache();
  const shown = cache.findAll({ queryKey: figuresKey(view), type: "active", fetchStatus: "idle" });
  const counts = shown.filter((query) => query.meta?.isCounts && query.state.status === "success");
  const others = shown.filter((query) => !query.meta?.isCounts);

  const answersBefore = counts.map((query) => query.state.data);
  await queryClient.refetchQueries({ predicate: (query) => counts.includes(query) });
  // An answer that equals the one before it is the same object.
  const haveChanged = counts.some((query, index) => query.state.data !== answersBefore[index]);
  if (haveChanged) await queryClient.refetchQueries({ predicate: (query) => others.includes(query), type: "active" });
}

function countsQuery(view: View, more: AnalyticsQuery) {
  return queryOptions({
    queryKey: [...figuresKey(view), "counts", more],
    queryFn: ({ signal }) => readCounts(signal, { ...view.query, ...more }),
    meta: { isCounts: true },
  });
}

function ratersQuery(view: View) {
  return queryOptions({
    queryKey: [...figuresKey(view), "raters"],
    queryFn: ({ signal }) => readRaters(signal, { ...view.query, groupBy: view.by }),
  });
}

function decisionQuery(view: View, more: DecisionQuery | undefined) {
  return queryOptions({
    queryKey: [...figuresKey(view), "decision", more],
    queryFn: ({ signal }) => readDecision(signal, { ...view.query, ...more }),
    enabled: more !== undefined,
  });
}

/**
 * One answer holds both the groups and the trend, but it gives each group a series too. So they are asked for apart
 * where the groups may be very many, and where together they are refused.
 */
function useCounts(view: View, part: "groupBy" | "interval"): Loadable<Analytics> {
  const both = { groupBy: view.by, interval: INTERVALS[unitForDays(view.period)] };
  const together = useQuery({ ...countsQuery(view, both), enabled: hasFewValues(view.by) });
  const isApart = !hasFewValues(view.by) || isRefusal(together.error);
  const apart = useQuery({ ...countsQuery(view, { [part]: both[part] }), enabled: isApart });
  return isApart ? apart : together;
}

export function useTrend(view: View): Loadable<Analytics> {
  return useCounts(view, "interval");
}

/** The series in an answer of `useTrend`, which alone knows the unit that was asked for. */
export function seriesOfTrend({ period, zone }: View, { totals }: Analytics): Series {
  return seriesOf(totals.series, unitForDays(period), period, zone);
}

export function useGroups(view: View): Loadable<Analytics> {
  return useCounts(view, "groupBy");
}

export function useRaters(view: View): Loadable<Analytics> {
  return useQuery(ratersQuery(view));
}

export function usePairDecision(view: View, pair: Pair | undefined): Loadable<Decision> {
  return useQuery(decisionQuery(view, pair && { by: view.by, ...pair }));
}

export function useSplitDecision(view: View, split: Split): Loadable<Decision> {
  return useQuery(decisionQuery(view, { to: split.until ?? view.period.to, split: isoTime(split.instant) }));
}

/** The counts of Before and of After. */
export function useSplitCounts(view: View, split: Split): Loadable<[Analytics, Analytics]> {
  const before = useQuery(countsQuery(view, { to: isoTime(split.instant - 1) }));
  const after = useQuery(countsQuery(view, { from: isoTime(split.instant), to: split.until ?? view.period.to }));
  return {
    data: before.data && after.data && [before.data, after.data],
    error: before.error ?? after.error,
    isFetching: before.isFetching || after.isFetching,
  };
}

/** The decision between the period before and this one. */
export function useChange(view: View): Loadable<Decision> {
  const { period, zone } = view;
  const previous = previousPeriod(period);
  let sides: DecisionQuery | undefined;
  if (previous && period.from) sides = { from: previous.from, split: isoTime(startOfDay(period.from, zone)) };
  return useQuery(decisionQuery(view, sides));
}

/**
 * The figures by rater of the whole view. The later side of its change holds them, which saves reading every vote again.
 * That is not so for an undefined type, whose intervals depend on the values of both sides.
 */
export function useAllRaters(view: View): Loadable<Side> {
  const change = useChange(view);
  const isApart = !view.type.defined || !previousPeriod(view.period) || isRefusal(change.error);
  const raters = useQuery({ ...ratersQuery(view), enabled: (query) => isApart && !isRefusal(query.state.error) });
  if (isApart)
    return { data: raters.data?.totals.byRater ?? undefined, error: raters.error, isFetching: raters.isFetching };
  return { data: change.data?.b, error: change.error, isFetching: change.isFetching };
}
