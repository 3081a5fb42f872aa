"""A backup in a table of its own on AWS, which a restore may change."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from thumbtally import aws
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally_cli.deployed import Deployed
from thumbtally_cli.terminal import note

_A_DAY_OF_LOOKS = {"Delay": 20, "MaxAttempts": 4320}


@contextmanager
def table_copy(stack: Deployed, source: datetime | str, purpose: object) -> Iterator[FeedbackStore]:
    """`source` is a time, or a backup's ARN. A run with the same source and purpose takes up an earlier one's copy."""
    dynamodb, live = stack.session.client("dynamodb"), stack.output("FeedbackTable")
    name = f"{live}-restore-{hashlib.sha256(repr((source, purpose)).encode()).hexdigest()[:12]}"
    with suppress(dynamodb.exceptions.TableAlreadyExistsException, dynamodb.exceptions.TableInUseException):
        if isinstance(source, datetime):
            dynamodb.restore_table_to_point_in_time(SourceTableName=live, TargetTableName=name, RestoreDateTime=source)
        else:
            dynamodb.restore_table_from_backup(BackupArn=source, TargetTableName=name)
    note(f"DynamoDB is restoring the backup into the table {name}. The API runs on meanwhile.")
    try:
        dynamodb.get_waiter("table_exists").wait(TableName=name, WaiterConfig=_A_DAY_OF_LOOKS)
        yield FeedbackStore(aws.client("dynamodb", stack.session), name)
    except BaseException:
        note(f"The table {name} is kept for the next try. If there will be none, delete it: no erasure reaches it.")
        raise
    dynamodb.delete_table(TableName=name)
