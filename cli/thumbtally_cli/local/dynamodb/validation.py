"""Refuses the requests that DynamoDB refuses but moto accepts, so that they fail locally before they fail on AWS.

An action is the part of a request that concerns one table: one write of a transaction or a batch, the keys that a
batch reads from one table, or the whole of any other request.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from moto.dynamodb.exceptions import MockValidationException
from moto.dynamodb.limits import HASH_KEY_MAX_LENGTH, RANGE_KEY_MAX_LENGTH
from moto.dynamodb.models.table import Table

from thumbtally_cli.local.dynamodb.rows import Attributes
from thumbtally_cli.local.sizes import size_of

_EXPRESSION_FIELDS = ("ConditionExpression", "KeyConditionExpression", "FilterExpression", "ProjectionExpression")
_MAX_EXPRESSION_BYTES = 4096
_MAX_TRANSACTION_BYTES = 4 * 1024 * 1024
_MAX_ITEM_BYTES = 400 * 1024
_MAX_NUMBER_DIGITS = 38
_MAX_BATCH_WRITES = 25

Action = dict[str, Any]
_KeyLimits = list[tuple[str, int]]


def validate_request(
    operation: str, request: dict[str, Any], request_bytes: int, get_table: Callable[[str], Table]
) -> None:
    """`request_bytes` is the length of the request's JSON. Its items are smaller, so few requests need measuring."""
    actions = _actions_in(operation, request)
    if not actions or request.get("Limit", 1) < 1:
        raise MockValidationException("A request must ask for at least one item")
    if operation == "BatchWriteItem" and len(actions) > _MAX_BATCH_WRITES:
        raise MockValidationException(
            f"Too many items requested for the BatchWriteItem call: at most {_MAX_BATCH_WRITES}"
        )
    if operation == "TransactWriteItems" and request_bytes > _MAX_TRANSACTION_BYTES:
        item_bytes = sum(size_of(action.get("Item", {})) for action in actions)
        if item_bytes > _MAX_TRANSACTION_BYTES:
            raise MockValidationException("Transaction request cannot be larger than 4 MB")

    table_names = {action["TableName"] for action in actions}
    key_limits = {name: _key_limits(get_table(name)) for name in table_names}
    for action in actions:
        table = get_table(action["TableName"])
        limits = key_limits[action["TableName"]]
        _validate_expressions(action)
        for key in _keys_in(action):
            if key.keys() != set(table.table_key_attrs):
                raise MockValidationException("The provided key element does not match the schema")
            _validate_key_attributes(table, limits, key)
        item = action.get("Item")
        if item:
            _validate_key_attributes(table, limits, item)
            _validate_numbers(item)
            if request_bytes > _MAX_ITEM_BYTES and size_of(item) > _MAX_ITEM_BYTES:
                raise MockValidationException("Item size has exceeded the maximum allowed size")


def _actions_in(operation: str, request: dict[str, Any]) -> list[Action]:
    actions: list[Action] = []
    if operation == "TransactWriteItems":
        for entry in request["TransactItems"]:
            actions.extend(entry.values())
    elif operation == "BatchGetItem":
        for table_name, batch in request["RequestItems"].items():
            if batch["Keys"]:
                actions.append({**batch, "TableName": table_name})
    elif operation == "BatchWriteItem":
        for table_name, entries in request["RequestItems"].items():
            for entry in entries:
                actions.extend({**write, "TableName": table_name} for write in entry.values())
    else:
        actions.append(request)
    return actions


def _keys_in(action: Action) -> list[Attributes]:
    if "Key" in action:
        return [action["Key"]]
    return list(action.get("Keys", []))


def _validate_expressions(action: Action) -> None:
    expressions = tuple(action[field] for field in _EXPRESSION_FIELDS if field in action)
    for expression in expressions:
        if not 0 < len(expression.encode()) <= _MAX_EXPRESSION_BYTES:
            raise MockValidationException("An expression must have from 1 byte to 4 KB")
    _validate_placeholders(action, "ExpressionAttributeNames", _placeholders_in(expressions, "#"))
    _validate_placeholders(action, "ExpressionAttributeValues", _placeholders_in(expressions, ":"))
    _validate_numbers(action.get("ExpressionAttributeValues", {}))


@lru_cache(maxsize=512)
def _placeholders_in(expressions: tuple[str, ...], prefix: str) -> frozenset[str]:
    """In an expression, `#x` stands for an attribute's name and `:x` for a value."""
    return frozenset(re.findall(rf"{prefix}\w+", " ".join(expressions)))


def _validate_placeholders(action: Action, field: str, used: frozenset[str]) -> None:
    """The field must define exactly the placeholders that the expressions use."""
    if action.get(field) == {}:
        raise MockValidationException(f"{field} must not be empty")
    unmatched = used.symmetric_difference(action.get(field, ()))
    if unmatched:
        raise MockValidationException(f"{field} unused in expressions, or used and not defined: {sorted(unmatched)}")


def _key_limits(table: Table) -> _KeyLimits:
    """Pairs each key attribute of the table and of its indexes with the most bytes that it may have."""
    partition_limits = [(name, HASH_KEY_MAX_LENGTH) for name in table.hash_key_names]
    sort_limits = [(name, RANGE_KEY_MAX_LENGTH) for name in dict.fromkeys(table.range_key_names)]
    return partition_limits + sort_limits


def _validate_key_attributes(table: Table, limits: _KeyLimits, attributes: Attributes) -> None:
    for name in table.table_key_attrs:
        if name not in attributes:
            raise MockValidationException(f"Missing the key {name} in the item")
    for name, max_bytes in limits:
        if name not in attributes:
            continue
        text = attributes[name].get("S", "")
        if not 0 < len(text.encode()) <= max_bytes:
            raise MockValidationException(f"The key attribute {name} must be a string of 1 to {max_bytes} bytes")


def _validate_numbers(attributes: Attributes) -> None:
    for value in attributes.values():
        number = value.get("N", "")
        if len(number) > _MAX_NUMBER_DIGITS and _significant_digits(number) > _MAX_NUMBER_DIGITS:
            raise MockValidationException(
                f"Attempting to store more than {_MAX_NUMBER_DIGITS} significant digits in a Number"
            )


def _significant_digits(number: str) -> int:
    mantissa, _, _exponent = number.lower().partition("e")
    digits = re.sub(r"\D", "", mantissa)
    return len(digits.strip("0"))
