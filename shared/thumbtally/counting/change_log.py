"""What changed. Mastra's delta and `/v1/changes` both read the one log of these, through `querying.changes`."""

from thumbtally.model.analytics import Change, Fact, FactKind, RecordChanged, RecordRemoved
from thumbtally.model.instants import DAY
from thumbtally.model.stored import ItemRef

LOG_KEPT = 15 * DAY


def changes_between(source: ItemRef, old: Fact | None, new: Fact | None) -> list[Change]:
    """What happened to the live records, given what was last counted for a source and what it holds now."""
    old, new = (fact if fact and fact.kind is not FactKind.ANSWER else None for fact in (old, new))
    changes: list[Change] = []
    if old and not (new and new.fields["feedback_id"] == old.fields["feedback_id"]):
        changes.append(RecordRemoved("removed", old.fields["feedback_id"]))
    if new:
        status = new.fields["review_status"]
        if old is None or old.version != new.version:
            changes.append(RecordChanged("added", source, new.version, status))
        elif old.fields["review_status"] != status:
            changes.append(RecordChanged("reviewed", source, new.version, status))
    return changes
