"""Applying the stream records that Lambda gave up on and left in the failure bucket."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from thumbtally.model.stored import ItemRef
from thumbtally.storage.feedback.store import StreamChange
from thumbtally.wiring import Services


def replay(services: Services, s3: Any, bucket: str) -> Iterator[str]:
    """Yields the name of each object once it is applied and deleted.

    A stream record only names an item that changed, so applying one twice is harmless.
    """
    for page in s3.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix="aws/lambda/"):
        for listed in page.get("Contents", []):
            name = listed["Key"]
            failure = json.load(s3.get_object(Bucket=bucket, Key=name)["Body"])
            stream_event = json.loads(failure["payload"])
            _apply(services, stream_event["Records"])
            s3.delete_object(Bucket=bucket, Key=name)
            yield name


def _apply(services: Services, stream_records: list[Any]) -> None:
    to_count: dict[str, list[ItemRef]] = defaultdict(list)
    for stream_record in stream_records:
        change = StreamChange.in_stream(stream_record)
        if change.is_job:
            services.sweeper.step(change.tenant, change.ref)
        else:
            to_count[change.tenant].append(change.ref)
    for tenant, refs in to_count.items():
        services.apply_changes(tenant, refs)
