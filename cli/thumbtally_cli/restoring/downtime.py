"""Keeps requests away from a stack while its feedback table is rewritten.

Lambda runs no function whose reserved concurrency is 0, so that setting stops the API.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from thumbtally_cli.deployed import Deployed
from thumbtally_cli.terminal import note

# These two go on reading the table's stream, which keeps its records for only a day.
_LEFT_RUNNING = {"AggregatorFunction", "SweeperFunction"}


@contextmanager
def api_stopped(stack: Deployed, wait_seconds: float) -> Iterator[None]:
    """If the block fails the API stays stopped, since the table may then be half restored."""
    client = stack.session.client("lambda")
    reserved_before = {}
    for name in _functions_to_stop(stack):
        reserved_before[name] = client.get_function_concurrency(FunctionName=name).get("ReservedConcurrentExecutions")
    try:
        for name in reserved_before:
            client.put_function_concurrency(FunctionName=name, ReservedConcurrentExecutions=0)
        note("The API is stopped. Waiting for the requests in flight.")
        time.sleep(wait_seconds)
        yield
        for name, reserved in reserved_before.items():
            if reserved:
                client.put_function_concurrency(FunctionName=name, ReservedConcurrentExecutions=reserved)
            else:  # The function had no such setting, or had the 0 of an earlier restore that did not end.
                client.delete_function_concurrency(FunctionName=name)
    except BaseException:
        note("The restore did not end, and the API stays stopped. Run the same command again.")
        raise
    note("The API runs again.")


def _functions_to_stop(stack: Deployed) -> list[str]:
    paginator = stack.session.client("cloudformation").get_paginator("list_stack_resources")
    pages = paginator.paginate(StackName=stack.name)
    functions = pages.search("StackResourceSummaries[?ResourceType == 'AWS::Lambda::Function']")
    return [each["PhysicalResourceId"] for each in functions if each["LogicalResourceId"] not in _LEFT_RUNNING]
