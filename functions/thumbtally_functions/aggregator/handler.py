"""The function that reads the feedback table's stream, and has the aggregator count the votes and answers in it."""

from collections.abc import Mapping
from typing import Any

from thumbtally.stream import process_batch
from thumbtally.wiring import get_services


def handle(event: Mapping[str, Any], context: object) -> dict[str, Any]:
    return process_batch(event, context, get_services().apply_changes)
