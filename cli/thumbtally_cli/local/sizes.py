"""Measures an item in bytes, by the rules that DynamoDB's limits and prices use."""

from typing import Any

from moto.dynamodb.models.dynamo_type import DynamoType


def size_of(item: dict[str, dict[str, Any]]) -> int:
    """The item is in DynamoDB's JSON format, such as `{"name": {"S": "text"}}`, with binary values in base64."""
    return sum(len(name.encode()) + _value_size(value) for name, value in item.items())


def _value_size(value: dict[str, Any]) -> int:
    if "S" in value:
        return len(value["S"].encode())
    if "B" in value:
        base64_digits = value["B"].rstrip("=")
        return len(base64_digits) * 3 // 4
    return DynamoType(value).size()
