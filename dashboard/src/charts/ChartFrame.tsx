// The frame of the trend chart. It lets a mouse, a finger or the arrow keys read each point, and act on it.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { DrawnPoint, Plot } from "./plots";
import type { PlacedPoint, Unit } from "./timeline";

export interface PointActions {
  /** Shows the point's days alone. */
  onOpen?: (days: { from: string; to: string }) => void;
  /** Compares before and after the point's start. */
  onSplit?: (point: PlacedPoint) => void;
}

interface ChartFrameProps extends PointActions {
  name: string;
  unit: Unit;
  plot: Plot;
  /** What is drawn behind the plot's marks. */
  background: ComponentChildren;
  /** What is drawn below the plot. */
  children: ComponentChildren;
}

function keyboardHelp({ onOpen, onSplit }: PointActions): string {
  if (onSplit) return "Arrow keys read each point. Enter compares before and after it. Shift and Enter opens it.";
  if (onOpen) return "Arrow keys read each point. Enter opens it.";
  return "Arrow keys read each point.";
}

function indexNearest(points: DrawnPoint[], x: number): number {
  const distances = points.map((point) => Math.abs(point.x - x));
  return distances.indexOf(Math.min(...distances));
}

export function ChartFrame({ name, unit, plot, background, children, onOpen, onSplit }: ChartFrameProps) {
  const { points } = plot;
  const frame = useRef<HTMLDivElement>(null);
  const [chosenIndex, setChosenIndex] = useState(Infinity);
  const [isShown, setIsShown] = useState(false);
  // Safari says that the click after a tap came from a mouse, so the kind of pointer is taken from earlier events.
  const [isTouch, setIsTouch] = useState(false);
  const index = Math.min(chosenIndex, points.length - 1);

  // The place in one series means nothing in another.
  const firstStart = points[0]?.start;
  useLayoutEffect(() => setChosenIndex(Infinity), [firstStart, unit]);

  /** The first point has nothing before it, and an hour has no days to open. */
  function actionsAt(at: number): { split?: () => void; open?: () => void } {
    const point = points[at];
    const days = point?.days;
    return {
      split: onSplit && point && at > 0 ? () => onSplit(point) : undefined,
      open: onOpen && days ? () => onOpen(days) : undefined,
    };
  }

  function act(at: number, { shiftKey }: MouseEvent | KeyboardEvent) {
    const { split, open } = actionsAt(at);
    if (shiftKey || !onSplit) open?.();
    else split?.();
  }

  function show(at: number) {
    setChosenIndex(Math.max(0, Math.min(at, points.length - 1)));
    setIsShown(true);
  }

  function indexUnder({ clientX }: MouseEvent): number {
    const box = frame.current?.getBoundingClientRect();
    return box ? indexNearest(points, (100 * (clientX - box.left)) / box.width) : index;
  }

  function onPointerMove(event: PointerEvent) {
    setIsTouch(event.pointerType === "touch");
    show(indexUnder(event));
  }

  function onClick(event: MouseEvent) {
    const at = indexUnder(event);
    show(at);
    if (!isTouch) act(at, event);
  }

  function onKeyDown(event: KeyboardEvent) {
    setIsTouch(false);
    if (event.key === "Enter") act(index, event);
    if (event.key === "ArrowLeft") show(index - 1);
    if (event.key === "ArrowRight") show(index + 1);
  }

  function onFocus() {
    if (frame.current?.matches(":focus-visible")) show(index);
  }

  function onLeave() {
    if (!isTouch) setIsShown(false);
  }

  const point = isShown ? points[index] : undefined;
  const { split, open } = actionsAt(index);
  const figures = point && (
    <>
      <div>{point.title}</div>
      {plot.describe(point.stats)}
    </>
  );
  const { x = 0, y } = point ?? {};
  // The tip keeps to the side of the cursor that has more room, and away from the point.
  const tipClass = `tip ${x > 50 ? "before" : ""} ${y !== undefined && y < 50 ? "low" : ""}`;

  return (
    <>
      <div
        ref={frame}
        class="frame"
        tabIndex={0}
        role="application"
        aria-label={`${name}. ${keyboardHelp({ onOpen, onSplit })}`}
        style={{ marginLeft: `${Math.max(42, 12 + 7 * plot.longestTick)}px` }}
        onPointerDown={(event) => setIsTouch(event.pointerType === "touch")}
        onPointerMove={onPointerMove}
        onPointerLeave={onLeave}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onFocus={onFocus}
        onBlur={onLeave}
      >
        <div class="plot" aria-hidden>
          {background}
          {plot.marks}
          {y !== undefined && <i class="dot" style={{ left: `${x}%`, top: `${y}%` }} />}
        </div>
        {children}
        <div class="cursor" hidden={!point} style={{ left: `${x}%` }}>
          <div class={tipClass} role="status" hidden={isTouch}>
            {figures}
            <div class="how">
              {split && <div>Click to compare before and after</div>}
              {open && <div>{`${onSplit ? "Shift-click" : "Click"} to open this ${unit}`}</div>}
            </div>
          </div>
        </div>
      </div>
      {/* A finger would cover the tip and cannot hover, so a tapped point is shown below the chart. */}
      <div class="readout" role="status">
        {isTouch && point && (
          <>
            <div>{figures}</div>
            <div class="row">
              {split && <button onClick={split}>Before and after</button>}
              {open && <button onClick={open}>Open this {unit}</button>}
            </div>
          </>
        )}
      </div>
    </>
  );
}
