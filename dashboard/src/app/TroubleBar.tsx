// One notice and one retry for all the reads that hang or fail.
// A query whose `meta.isOptional` is true deals with its own failure, and is not reported here.

import { useQueryClient, type QueryCache } from "@tanstack/preact-query";
import { useEffect, useState } from "preact/hooks";
import { explain, RequestError } from "../api/errors";
import { overdueRequests } from "../api/requests";

/** The error of a read on the screen that another try may mend. */
function firstFailure(cache: QueryCache): RequestError | undefined {
  for (const query of cache.findAll({ type: "active", fetchStatus: "idle" })) {
    const { error } = query.state;
    if (query.meta?.isOptional || !(error instanceof RequestError)) continue;
    if (!explain(error).reason) return error;
  }
  return undefined;
}

export function TroubleBar({ onRetry }: { onRetry: () => void }) {
  const cache = useQueryClient().getQueryCache();
  const [failure, setFailure] = useState<RequestError>();
  useEffect(() => cache.subscribe(() => setFailure(firstFailure(cache))), [cache]);

  let message;
  if (failure) {
    message = (
      <p>
        <b>Some figures did not load.</b> {failure.message}{" "}
        {failure.status === 0 ? "Check your network." : "No vote is lost."}
      </p>
    );
  } else if (overdueRequests.value > 0) {
    message = (
      <p>
        <b>The server is slow to answer.</b> Still waiting.
      </p>
    );
  }

  return (
    <div class="trouble" role="alert">
      {message}
      {message && (
        <button class="primary" onClick={onRetry}>
          Try again
        </button>
      )}
    </div>
  );
}
