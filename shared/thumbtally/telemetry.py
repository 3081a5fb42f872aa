"""Structured logs and metrics. Users' text never goes into either."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit

logger = Logger()


def count(**counts: int) -> None:
    """Publish each count as a CloudWatch metric with that name."""
    metrics = EphemeralMetrics()
    for name, value in counts.items():
        metrics.add_metric(name, MetricUnit.Count, value)
    metrics.flush_metrics()


def log_failure(message: str, error: BaseException, **context: object) -> None:
    """Log the error's type, its stack and AWS's code. Its own message is left out, since that can quote input."""
    cause = error.__cause__ or error
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    details = {"error": type(cause).__name__, "aws_code": _aws_error_code(cause), "stack": stack}
    logger.error(message, extra=context | details)


def _aws_error_code(error: BaseException) -> object:
    response = getattr(error, "response", None)
    if not isinstance(response, dict):
        return None
    return response.get("Error", {}).get("Code")


@contextmanager
def log_and_continue(metric: str, **context: object) -> Iterator[None]:
    """Log and count a failure of the block instead of raising it, so that the work after the block still runs."""
    try:
        yield
    except Exception as error:
        log_failure(metric, error, **context)
        count(**{metric: 1})
