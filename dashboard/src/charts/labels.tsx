// The labels of a category type, as coloured shares. Green and red are kept for verdicts, so no label gets them.

import "./charts.css";
import type { Stats } from "../api/types";
import { whole } from "../text/format";

const HUES = [275, 75, 215, 325, 250, 50, 300];
// One for each of 21 labels. A hue that comes round again has another lightness.
const LIGHTNESSES = [
  0.6, 0.8, 0.74, 0.68, 0.46, 0.66, 0.84, 0.8, 0.6, 0.52, 0.48, 0.72, 0.84, 0.42, 0.4, 0.9, 0.88, 0.86, 0.88, 0.5, 0.64,
];

interface LabelsProps {
  labels: readonly string[];
  stats: Stats;
}

function countedLabels({ labels, stats }: LabelsProps) {
  return labels.map((label, index) => ({
    label,
    count: stats.categories?.[label] ?? 0,
    colour: `oklch(${LIGHTNESSES[index] ?? 0.6} 0.13 ${HUES[index % HUES.length] ?? 0})`,
  }));
}

/** Each label's colour and count, for a legend. */
export function LabelKeys({ omitsUnused = false, ...props }: LabelsProps & { omitsUnused?: boolean }) {
  const shown = countedLabels(props).filter(({ count }) => count > 0 || !omitsUnused);
  return (
    <>
      {shown.map(({ label, count, colour }) => (
        <span key={label}>
          <i style={{ background: colour }} />
          {label} <b>{whole(count)}</b>
        </span>
      ))}
    </>
  );
}

export function LabelBar({ style, ...props }: LabelsProps & { style?: Record<string, string> }) {
  const used = countedLabels(props).filter(({ count }) => count > 0);
  return (
    <div class="label-bar" aria-hidden style={style}>
      {used.map(({ label, count, colour }) => (
        <i key={label} style={{ flexGrow: count, background: colour }} />
      ))}
    </div>
  );
}
