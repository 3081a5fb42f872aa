"""Each committed write reaches its functions at least once, whatever they do."""

import queue
from dataclasses import replace

import boto3
import pytest
from botocore.exceptions import ClientError

from thumbtally_cli.failure import Failure
from thumbtally_cli.local.stack import LocalStack
from thumbtally_cli.local.template import read_template

TEMPLATE = read_template()


def stack_with(handler, data=None):
    """A stack whose stream functions are all `handler`, given the sort keys of a batch and their records."""

    class Stack(LocalStack):
        def invoke(self, function, event):
            return handler(by_sort_key(event["Records"]))

    return Stack(data, template=replace(TEMPLATE, mappings=[replace(each, retries=2) for each in TEMPLATE.mappings]))


def by_sort_key(records):
    return {record["dynamodb"]["Keys"]["sk"]["S"]: record for record in records}


def write(*sort_keys):
    put = {"TableName": "FeedbackTable", "ConditionExpression": "attribute_not_exists(pk)"}
    actions = [{"Put": put | {"Item": {"pk": {"S": "p"}, "sk": {"S": sk}}}} for sk in sort_keys]
    boto3.client("dynamodb").transact_write_items(TransactItems=actions)


def test_each_function_gets_the_committed_writes_that_its_filter_names():
    with stack_with(None) as stack, stack.paused():
        write("selection#1", "position#1", "message#1", "job#1", "standalone")
        with pytest.raises(ClientError):
            write("selection#undone", "job#1")
        assert list(by_sort_key(stack.take("AggregatorFunction"))) == ["selection#1", "message#1", "standalone"]
        assert list(by_sort_key(stack.take("SweeperFunction"))) == ["job#1"]
        assert stack.take("SweeperFunction") == []


def test_a_write_wakes_its_function():
    batches = queue.Queue()
    with stack_with(batches.put):
        write("selection#1")
        assert list(batches.get(timeout=20)) == ["selection#1"]


def test_delivery_resumes_at_the_first_reported_failure():
    batches = []

    def fail_once(batch):
        batches.append(list(batch))
        failed = [batch["job#2"]] if len(batches) == 1 else []
        return {"batchItemFailures": [{"itemIdentifier": each["dynamodb"]["SequenceNumber"]} for each in failed]}

    with stack_with(fail_once) as stack:
        write("job#1", "job#2", "job#3")
        stack.settle()
    assert batches == [["job#1", "job#2", "job#3"], ["job#2", "job#3"]]


def test_a_poison_record_is_reported_blocks_no_other_and_comes_again_after_a_restart(tmp_path):
    applied, tries = [], []

    def choke(batch):
        if "job#3" in batch:
            tries.append(len(batch))
            raise ValueError
        applied.extend(batch)

    with stack_with(choke, tmp_path) as stack:
        write(*(f"job#{n}" for n in range(6)))
        with pytest.raises(Failure, match="could not be applied"):
            stack.settle()
        stack.settle()
    assert applied == ["job#0", "job#1", "job#2", "job#4", "job#5"]
    assert tries.count(1) == 3

    with stack_with(applied.extend, tmp_path) as stack:
        stack.settle()
    assert applied[5:] == ["job#3"]
