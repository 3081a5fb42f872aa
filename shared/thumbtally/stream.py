"""Working through a batch of the feedback table's stream, which names keys and nothing else."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from thumbtally import deadline, telemetry
from thumbtally.errors import Unavailable
from thumbtally.model.stored import ItemRef
from thumbtally.storage.feedback.store import StreamChange

Work = Callable[[str, list[ItemRef]], None]


def process_batch(event: Mapping[str, Any], context: object, work: Work) -> dict[str, list[dict[str, str]]]:
    """Give `work` each tenant's items. Lambda delivers again from the first failed record, and repeats are harmless."""
    first_seen: dict[ItemRef, str] = {}
    by_tenant: dict[str, list[ItemRef]] = defaultdict(list)
    for record in event["Records"]:
        changed = StreamChange.in_stream(record)
        if changed.ref not in first_seen:
            first_seen[changed.ref] = record["dynamodb"]["SequenceNumber"]
            by_tenant[changed.tenant].append(changed.ref)
    with deadline.from_context(context):
        failed = [ref for tenant, refs in by_tenant.items() for ref in _failures(work, tenant, refs)]
    telemetry.count(StreamKeys=len(first_seen), FailedStreamKeys=len(failed))
    return {"batchItemFailures": [{"itemIdentifier": first_seen[ref]} for ref in failed]}


def _failures(work: Work, tenant: str, refs: list[ItemRef]) -> list[ItemRef]:
    """Halves a failing batch until the poison stands alone, so that it holds back nobody else's votes."""
    try:
        work(tenant, refs)
    except Exception as error:
        if len(refs) > 1 and not isinstance(error, Unavailable):
            middle = len(refs) // 2
            return _failures(work, tenant, refs[:middle]) + _failures(work, tenant, refs[middle:])
        telemetry.log_failure("Stream keys failed", error, tenant=tenant, keys=len(refs), key=refs[0])
        return refs
    return []
