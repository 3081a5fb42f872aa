"""Keeping requests away from a stack while its feedback table is rewritten."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from thumbtally_cli.deployed import Deployed
from thumbtally_cli.terminal import note

_ON_THE_STREAM = {"AggregatorFunction", "SweeperFunction"}


@contextmanager
def api_stopped(stack: Deployed, wait_seconds: float) -> Iterator[None]:
    """Lambda runs no function whose reserved concurrency is 0. A failure leaves them so: the table is torn."""
    functions = stack.session.client("lambda")
    pages = stack.session.client("cloudformation").get_paginator("list_stack_resources").paginate(StackName=stack.name)
    reserved = {
        name: functions.get_function_concurrency(FunctionName=name).get("ReservedConcurrentExecutions")
        for each in pages.search("StackResourceSummaries[?ResourceType == 'AWS::Lambda::Function']")
        if each["LogicalResourceId"] not in _ON_THE_STREAM and (name := each["PhysicalResourceId"])
    }
    try:
        for name in reserved:
            functions.put_function_concurrency(FunctionName=name, ReservedConcurrentExecutions=0)
        note("The API is stopped. Waiting for the requests in flight.")
        time.sleep(wait_seconds)
        yield
        for name, before in reserved.items():
            if before:
                functions.put_function_concurrency(FunctionName=name, ReservedConcurrentExecutions=before)
            else:  # A 0 was left by a restore that did not end.
                functions.delete_function_concurrency(FunctionName=name)
    except BaseException:
        note("The restore did not end, and the API stays stopped. Run the same command again.")
        raise
    note("The API runs again.")
