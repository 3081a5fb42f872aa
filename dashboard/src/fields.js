// The fields that the dashboard offers, and the other filters of the API, which work when they are put in the address.

export const GROUPS = {
  modelId: "Model",
  entityVersionId: "Prompt version",
  entityName: "Agent",
  modelProvider: "Provider",
  versionId: "Generation version",
  experimentId: "Experiment",
  environment: "Environment",
  serviceName: "Service",
  framework: "Framework",
  runtimeAlias: "Runtime",
  organizationId: "Organization",
  feedbackUserId: "Rater",
  tag: "Tag",
};

const MANY_GROUPS = ["versionId", "organizationId", "feedbackUserId"];
/** The fields that the API keeps counters for, since each has few values. */
export const FEW_GROUPS = Object.keys(GROUPS).filter((field) => !MANY_GROUPS.includes(field));

export const FILTERS = { ...GROUPS, conversationId: "Conversation", traceId: "Trace" };

const LABELS = { ...FILTERS, selfReported: "Self-reported", minValue: "At least", maxValue: "At most" };

/** A test holds this list to the API's. The type, source, reason and review status have controls of their own. */
export const EVERY_FILTER = [
  ...Object.keys(LABELS),
  ...["value", "timestamp", "sourceId", "feedbackId", "messageId", "userId", "resourceId"],
  ...["spanId", "runId", "sessionId", "threadId", "requestId", "executionSource"],
  ...["generationId", "attemptId", "executor", "versionNumber", "entityType", "entityId"],
  ...["parentEntityType", "parentEntityId", "parentEntityName", "parentEntityVersionId"],
  ...["rootEntityType", "rootEntityId", "rootEntityName", "rootEntityVersionId"],
];

/** Each filter in the address, with its values. Only `tag` can have several. */
export function filtersIn(address) {
  const valuesOf = (field) => [...new Set(address.getAll(field).slice(field === "tag" ? 0 : -1))];
  return Object.fromEntries([...address.keys()].filter((name) => EVERY_FILTER.includes(name)).map((name) => [name, valuesOf(name)]));
}

export const labelOf = (field) => (Object.hasOwn(LABELS, field) ? LABELS[field] : field);

/** The field's name inside a sentence. */
export const nounOf = (field) => (Object.hasOwn(LABELS, field) ? LABELS[field].toLowerCase() : field);

/** The tag on the sample votes of `thumbtally serve --demo`. */
export const isGenerated = (record) => Boolean(record.tags?.includes("generated-sample"));
