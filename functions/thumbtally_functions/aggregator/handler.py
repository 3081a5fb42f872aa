"""Feeds the keys of changed selections, free-standing records and messages to the aggregator."""

from collections.abc import Mapping
from typing import Any

from thumbtally.stream import process_batch
from thumbtally.wiring import get_services


def handle(event: Mapping[str, Any], context: object) -> dict[str, Any]:
    return process_batch(event, context, get_services().aggregator.apply)
