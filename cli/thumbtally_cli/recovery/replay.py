"""Applying the stream records that Lambda gave up on and left in the failure bucket."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from thumbtally.model.stored import ItemRef
from thumbtally.storage.feedback.store import StreamChange
from thumbtally.wiring import Services


def replay(services: Services, s3: Any, bucket: str) -> Iterator[str]:
    """Yields the name of each object once it is applied and deleted. A record names a key, so repeats are harmless."""
    for page in s3.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix="aws/lambda/"):
        for name in (listed["Key"] for listed in page.get("Contents", [])):
            failure = json.load(s3.get_object(Bucket=bucket, Key=name)["Body"])
            _apply(services, map(StreamChange.in_stream, json.loads(failure["payload"])["Records"]))
            s3.delete_object(Bucket=bucket, Key=name)
            yield name


def _apply(services: Services, changed: Iterator[StreamChange]) -> None:
    sources: dict[str, list[ItemRef]] = defaultdict(list)
    for tenant, ref, is_job in changed:
        if is_job:
            services.sweeper.step(tenant, ref)
        else:
            sources[tenant].append(ref)
    for tenant, refs in sources.items():
        services.aggregator.apply(tenant, refs)
