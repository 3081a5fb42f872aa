// Walks through a queue one item at a time.

import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { useLayoutEffect } from "preact/hooks";
import { changeAddress, navigate } from "../../browser/address";
import { Notice } from "../../ui/controls";
import { busyIf, Failure, isLoading, settledData, Skeleton } from "../../ui/loading";
import type { Entry } from "./entries";
import { itemQuery } from "./item-query";
import { ItemView } from "./item/ItemView";
import { KeyList } from "./KeyHints";
import { Queue } from "./queue";
import { QueueEnd, QueueProgress, UnsavedWarning } from "./QueueProgress";
import type { Reviewer } from "./reviewer";
import { useShortcuts } from "./shortcuts";
import type { QueueView } from "./view";

interface WalkProps {
  view: QueueView;
  reviewer: Reviewer;
}

function EmptyQueue({ view }: { view: QueueView }) {
  // A search gives up the keyboard for the first match. With none, the words need correcting.
  const search = view.mode === "complaints" ? view.search : undefined;
  useLayoutEffect(() => {
    if (search === undefined || document.activeElement !== document.body) return;
    document.querySelector<HTMLElement>(".searching input")?.focus();
  }, [search]);

  if (view.mode === "sample") {
    return (
      <Notice
        title="No answers to draw from"
        advice="A sample is drawn from the answers that your application registers, rated or not."
      >
        {view.period !== "all" && <button onClick={() => changeAddress({ days: "all" })}>Draw from all time</button>}
      </Notice>
    );
  }
  let title = view.list.reviewStatus === "reviewed" ? "Nothing reviewed yet" : "Nothing to review";
  if (view.search !== undefined) title = "No complaint matches";
  return (
    <Notice title={title} advice="Complaints show only what users chose to report. A sample shows the rest.">
      <button onClick={() => navigate({ page: "review", mode: "sample" })}>Score a random sample</button>
    </Notice>
  );
}

/** While the next item loads, the last one stays, dimmed and deaf to keys. */
function CurrentItem({ view, reviewer, queue, entry }: WalkProps & { queue: Queue; entry: Entry }) {
  const questions = view.questions.map((type) => type.name);
  const query = useQuery({ ...itemQuery(entry, reviewer, questions), placeholderData: keepPreviousData });
  const { data: item, error } = query;
  const isBusy = isLoading(query);

  let content = <Skeleton />;
  if (error) {
    content = (
      <div class="card">
        <Failure error={error} />
      </div>
    );
  } else if (item) {
    const key = JSON.stringify([item.entry.id, questions]);
    content = (
      <ItemView
        key={key}
        item={item}
        view={view}
        reviewer={reviewer}
        isActive={!isBusy}
        onDone={() => queue.moveTo(queue.position + 1)}
      />
    );
  }
  return (
    <div class="stage" aria-busy={busyIf(isBusy)} inert={isBusy}>
      {content}
    </div>
  );
}

/** Stands at the end of the complaints that are known, while the next are listed. */
function MoreComplaints({ queue }: { queue: Queue }) {
  const { error } = useQuery({
    queryKey: ["more complaints", queue.entries.length],
    queryFn: ({ signal }) => queue.listMore(signal).then(() => null),
  });
  return (
    <div class="stage" aria-busy={busyIf(!error)}>
      {error ? <Failure error={error} /> : <Skeleton />}
    </div>
  );
}

function OpenQueue({ view, reviewer, queue, onListAgain }: WalkProps & { queue: Queue; onListAgain: () => void }) {
  const isSample = view.mode === "sample";
  const entry = queue.current;
  useShortcuts({ j: () => queue.moveTo(queue.position + 1), k: () => queue.moveTo(queue.position - 1) });
  return (
    <div class="desk">
      <QueueProgress queue={queue} reviewer={reviewer} isSample={isSample} />
      <UnsavedWarning queue={queue} reviewer={reviewer} />
      {entry && <CurrentItem view={view} reviewer={reviewer} queue={queue} entry={entry} />}
      {!entry && queue.hasMore && <MoreComplaints queue={queue} />}
      {!entry && !queue.hasMore && (
        <div class="stage">
          <QueueEnd queue={queue} reviewer={reviewer} isSample={isSample} onListAgain={onListAgain} />
        </div>
      )}
      <KeyList canScore={reviewer.outbox !== undefined} canSearch={!isSample} />
    </div>
  );
}

export function QueueWalk({ view, reviewer }: WalkProps) {
  const query = useQuery({
    queryKey: ["review queue", view.mode, view.selection, reviewer.name],
    queryFn({ signal, client, queryKey }) {
      const isRefresh = client.getQueryData(queryKey) !== undefined;
      if (isRefresh) reviewer.outbox?.tryNow();
      return Queue.open(signal, view, reviewer, isRefresh);
    },
  });
  const queue = settledData(query);
  if (queue?.entries.length)
    return <OpenQueue view={view} reviewer={reviewer} queue={queue} onListAgain={() => void query.refetch()} />;
  if (isLoading(query)) return <Skeleton />;
  return <div class="card">{query.error ? <Failure error={query.error} /> : <EmptyQueue view={view} />}</div>;
}
