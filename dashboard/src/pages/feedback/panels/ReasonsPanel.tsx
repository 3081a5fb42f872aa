// Why do people complain? Choosing a reason narrows only the list of complaints, whose rate would always be 0.

import { useQuery } from "@tanstack/preact-query";
import { readAnalytics } from "../../../api/figures";
import type { Analytics } from "../../../api/types";
import { changeAddress } from "../../../browser/address";
import { recordsIn } from "../../../complaints/counts";
import { complaintsAmong, type ListFilters } from "../../../complaints/selection";
import { counted, isOrAre, orNoFigure, roughPercent, whole } from "../../../text/format";
import { LongList, Notice } from "../../../ui/controls";
import { Loaded } from "../../../ui/loading";
import { Panel } from "../../../ui/Panel";
import { Phrase } from "../../../ui/prose";
import { namedGroups, type NamedGroup } from "../grouping";
import { figuresKey } from "../queries";
import type { View } from "../view";

const FIRST_SHOWN = 10;

/** The list may be scrolled far down, or lie below the screen, so it is shown from its top. */
function narrowList(reason: string | undefined, hasReason?: "false"): void {
  changeAddress({ reason, hasReason });
  document.querySelector(".queue")?.scrollIntoView({ block: "start" });
}

function ReasonRow({ group, isChosen }: { group: NamedGroup; isChosen: boolean }) {
  return (
    <li>
      <button class="reason" aria-pressed={isChosen} onClick={() => narrowList(isChosen ? undefined : group.name)}>
        <Phrase text={group.name ?? ""} />
        <b>{whole(recordsIn(group))}</b>
        <span class="muted">{orNoFigure(roughPercent, group.share)}</span>
        <i class="meter">
          <i style={{ width: `${100 * (group.share ?? 0)}%` }} />
        </i>
      </button>
    </li>
  );
}

function Reasons({ answer, list }: { answer: Analytics | null; list: ListFilters }) {
  const total = recordsIn(answer?.totals);
  if (!answer || total === 0)
    return <Notice title="Nothing to count" advice="The reasons that people give are ranked here." />;
  const groups = namedGroups(answer, "reason");
  const ranked = groups.filter((group) => group.name !== undefined);
  if (!ranked.length) {
    return (
      <Notice
        title="No reasons given"
        advice="The widget asks for one after a negative vote. Through the API, send reasons with the vote."
      />
    );
  }

  const unexplained = recordsIn(groups.find((group) => group.name === undefined));
  const words = `${whole(unexplained)} of ${whole(total)} gave no reason`;
  const unlisted = answer.moreGroups ?? 0;
  const isChosen = list.hasReason !== undefined;
  const link = (
    <button
      class="link accent"
      aria-pressed={isChosen}
      onClick={() => narrowList(undefined, isChosen ? undefined : "false")}
    >
      {words}
    </button>
  );
  return (
    <>
      <LongList items={ranked} firstShown={FIRST_SHOWN}>
        {(shown) => (
          <ul>
            {shown.map((group) => (
              <ReasonRow key={group.name} group={group} isChosen={group.name === list.reason} />
            ))}
          </ul>
        )}
      </LongList>
      <p class="hint footnote">
        {unexplained > 0 ? link : words}. A vote can give several.
        {unlisted > 0 && ` ${counted(unlisted, "rarer reason")} ${isOrAre(unlisted)} not listed.`}
      </p>
    </>
  );
}

function LoadedReasons({ view }: { view: View }) {
  const complaints = complaintsAmong(view.query, view.type);
  const query = useQuery({
    queryKey: [...figuresKey(view), "reasons", complaints],
    queryFn: ({ signal }) => (complaints ? readAnalytics(signal, { ...complaints, groupBy: "reason" }) : null),
  });
  return <Loaded query={query}>{(answer) => <Reasons answer={answer} list={view.list} />}</Loaded>;
}

export function ReasonsPanel({ view }: { view: View }) {
  return (
    <Panel name="reasons" title={view.type.complaints ? "Why do people complain?" : "Which reasons are given?"}>
      <LoadedReasons view={view} />
    </Panel>
  );
}
