// Writes the figures of a measure.

import type { Stats } from "../api/types";
import { decimal, NO_FIGURE, orNoFigure, precise } from "../text/format";
import type { Measure } from "./kind";

/** The plain mean of numbers about which nothing is known. The kinds start from it. */
export const PLAIN_MEAN: Measure = {
  title: "Mean value",
  pick: (stats) => stats.mean,
  format: decimal,
  formatTick: precise,
  formatDifference: decimal,
  formatDifferenceTick: precise,
  differenceUnit: "",
  range: [-Infinity, Infinity],
  noticeableDifference: (size) => size / 100,
};

export function formatFigure(measure: Measure, stats: Stats | undefined): string {
  if (!stats?.count) return NO_FIGURE;
  return orNoFigure(measure.format, measure.pick(stats));
}

export function formatInterval(measure: Measure, interval: readonly number[] | null | undefined): string | undefined {
  return interval?.map(measure.format).join(" – ");
}
