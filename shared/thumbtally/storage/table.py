"""One DynamoDB table: its calls, their paging and their partial failures."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, Protocol, TypeVar

from botocore.exceptions import ClientError, ConnectionError, HTTPClientError
from pydantic_core import from_json, to_json

from thumbtally import aws
from thumbtally.errors import Unavailable
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.retry import TransactionConflict, attempts

T = TypeVar("T")
Item = dict[str, Any]

FORMAT = 3
ANY_REVISION = "*"
_KEYS_IN_A_BATCH = 100
_WRITES_IN_A_BATCH = 25
_TRANSIENT_REASONS = {
    "None",
    "ConditionalCheckFailed",
    "TransactionConflict",
    "ThrottlingError",
    "ProvisionedThroughputExceeded",
    "RequestLimitExceeded",
}
_RACED = {"ConditionalCheckFailedException", "TransactionConflictException"}
_PUSHED_BACK = {*aws.THROTTLED, "TransactionInProgressException"}
_HOLDING_ITEMS = ("RequestItems", "TransactItems", "Item")


class Codec(Protocol):
    def encode(self, key: ItemKey[Any], value: Any) -> Item: ...
    def decode(self, item: Item) -> Any: ...


class Index(NamedTuple):
    name: str
    partition: str
    sort: str


class Write(NamedTuple):
    """Put `item`, delete, or only check, on condition that the item still has `revision`. None means absent."""

    key: ItemKey[Any]
    revision: str | None
    item: Item | None = None
    delete: bool = False


def require_format(version: int) -> None:
    """An index does not carry `v`, so an attribute that an index projects holds the format a second time."""
    if version > FORMAT:
        raise RuntimeError(f"An item has format {version}, and this version of Thumbtally reads up to {FORMAT}.")


def key_of(item: Item) -> ItemKey[Any]:
    return ItemKey(item["pk"], item["sk"])


def _typed(item: Item) -> dict[str, Any]:
    """The item as it travels, with bytes in base64, since botocore never sees it."""
    return {
        name: {"S": value}
        if isinstance(value, str)
        else {"B": b2a_base64(value, newline=False).decode()}
        if isinstance(value, bytes)
        else {"N": str(value)}
        for name, value in item.items()
        if value is not None
    }


def _plain(typed: dict[str, Any]) -> Item:
    return {
        name: value["S"] if "S" in value else int(value["N"]) if "N" in value else a2b_base64(value["B"])
        for name, value in typed.items()
    }


def _set_items_aside(params: dict[str, Any], context: dict[str, Any], **_: Any) -> dict[str, Any]:
    """botocore walks its model for each attribute of a request too, although the items are already in its form."""
    aside = context["items"] = {name: params[name] for name in _HOLDING_ITEMS if name in params}
    return params | {name: type(items)() for name, items in aside.items()}


def _put_items_back(params: dict[str, Any], context: dict[str, Any], **_: Any) -> None:
    if context["items"]:
        params["body"] = to_json(from_json(params["body"]) | context["items"])


def _answer_as_json(response_dict: dict[str, Any], customized_response_dict: dict[str, Any], **_: Any) -> None:
    """botocore walks its model for each attribute of an answer, which was a third of a query's time."""
    if response_dict["status_code"] == 200:
        try:
            customized_response_dict.update(from_json(response_dict["body"]))
        except (ValueError, TypeError):
            customized_response_dict[aws.UNREADABLE] = True
        response_dict["body"] = b"{}"


def _typed_key(key: ItemKey[Any]) -> dict[str, Any]:
    return {"pk": {"S": key.pk}, "sk": {"S": key.sk}}


@dataclass(frozen=True)
class Table:
    """Reads of the table itself are consistent unless they say otherwise; reads of an index trail."""

    client: Any
    name: str
    codec: Codec

    def __post_init__(self) -> None:
        register = self.client.meta.events.register
        register("provide-client-params.dynamodb", _set_items_aside, unique_id="set-items-aside")
        register("before-call.dynamodb", _put_items_back, unique_id="put-items-back")
        register("before-parse.dynamodb", _answer_as_json, unique_id="answer-as-json")

    def decode(self, item: Item) -> Any:
        require_format(item.get("v", 1))
        return self.codec.decode(item)

    def get(self, key: ItemKey[T]) -> T | None:
        item = self._call(self.client.get_item, TableName=self.name, Key=_typed_key(key), ConsistentRead=True)
        return self.decode(_plain(item["Item"])) if "Item" in item else None

    def get_many(self, keys: Iterable[ItemKey[T]]) -> dict[ItemKey[T], T]:
        return {key_of(item): self.decode(item) for item in self.get_items(keys)}

    def get_items(self, keys: Iterable[ItemKey[Any]]) -> Iterator[Item]:
        wanted = [_typed_key(key) for key in dict.fromkeys(keys)]
        for start in range(0, len(wanted), _KEYS_IN_A_BATCH):
            request = {self.name: {"Keys": wanted[start : start + _KEYS_IN_A_BATCH], "ConsistentRead": True}}
            for _ in attempts():
                answer = self._call(self.client.batch_get_item, RequestItems=request)
                yield from map(_plain, answer["Responses"].get(self.name, ()))
                if not (request := answer.get("UnprocessedKeys", {})):
                    break

    def query(
        self,
        partition: str,
        low: str = "",
        high: str = "",
        *,
        prefix: str = "",
        index: Index | None = None,
        backwards: bool = False,
        expect: int | None = None,
        consistent: bool = True,
        start: Item | None = None,
    ) -> Iterator[Item]:
        """Items whose sort key has `prefix`, or is from `low` to `high`. Pages start at `expect` items, and grow.

        `start` holds the keys of an item to go on after.
        """
        if low > high:
            return
        condition, values = "#p = :p", {":p": partition}
        names = {"#p": index.partition if index else "pk"}
        if prefix or high:
            names["#s"] = index.sort if index else "sk"
            condition += " AND begins_with(#s, :prefix)" if prefix else " AND #s BETWEEN :low AND :high"
            values |= {":prefix": prefix} if prefix else {":low": low, ":high": high}
        yield from self._pages(
            self.client.query,
            expect,
            KeyConditionExpression=condition,
            ExpressionAttributeNames=names,
            ExpressionAttributeValues=_typed(values),
            ScanIndexForward=not backwards,
            **({"IndexName": index.name} if index else {"ConsistentRead": consistent}),
            **({"ExclusiveStartKey": _typed(start)} if start else {}),
        )

    def scan(self) -> Iterator[Item]:
        """For an operator's commands. No request scans."""
        return self._pages(self.client.scan, None, ConsistentRead=True)

    def scan_page(self, after: ItemKey[Any] | None, limit: int) -> tuple[list[Item], ItemKey[Any] | None]:
        """For a background job. Also gives where the next page starts, or None at the end."""
        start = {"ExclusiveStartKey": _typed_key(after)} if after else {}
        page = self._call(self.client.scan, TableName=self.name, ConsistentRead=True, Limit=limit, **start)
        last = page.get("LastEvaluatedKey")
        return list(map(_plain, page["Items"])), key_of(_plain(last)) if last else None

    def write(self, writes: Sequence[Write]) -> None:
        """All or nothing. The client never repeats a cancelled transaction, not even a throttled one."""
        actions = [self._action(write) for write in writes]
        try:
            # One rewrite needs no transaction, which doubles the price. Nor does it need a transaction's token:
            # if the call is repeated after it has landed, the revision that it asks for is gone for good.
            if len(writes) == 1 and writes[0].item and writes[0].revision not in (None, ANY_REVISION):
                self._call(self.client.put_item, **actions[0]["Put"])
            else:
                self._call(self.client.transact_write_items, TransactItems=actions)
        except ClientError as error:
            reasons = {reason.get("Code", "None") for reason in error.response.get("CancellationReasons", ())}
            if error.response["Error"]["Code"] in _RACED or (reasons and reasons <= _TRANSIENT_REASONS):
                raise TransactionConflict from None
            raise

    def delete(self, keys: Iterable[ItemKey[Any]]) -> None:
        """On no condition, for items that nothing writes any more."""
        self._write_in_batches({"DeleteRequest": {"Key": _typed_key(key)}} for key in keys)

    def put(self, items: Iterable[Item]) -> None:
        """On no condition, for an operator's command that has stopped the other writers."""
        self._write_in_batches({"PutRequest": {"Item": _typed(item)}} for item in items)

    def _write_in_batches(self, writes: Iterator[dict[str, Any]]) -> None:
        while request := list(islice(writes, _WRITES_IN_A_BATCH)):
            for _ in attempts():
                answer = self._call(self.client.batch_write_item, RequestItems={self.name: request})
                if not (request := answer.get("UnprocessedItems", {}).get(self.name, [])):
                    break

    def _action(self, write: Write) -> dict[str, Any]:
        action: dict[str, Any] = {"TableName": self.name, "ConditionExpression": "attribute_not_exists(pk)"}
        if write.revision == ANY_REVISION and write.item is not None:
            del action["ConditionExpression"]
        elif write.revision is not None:
            action["ConditionExpression"] = "rev = :read"
            action["ExpressionAttributeValues"] = {":read": {"S": write.revision}}
        if write.item is not None:
            return {"Put": {**action, "Item": _typed(write.item)}}
        return {"Delete" if write.delete else "ConditionCheck": {**action, "Key": _typed_key(write.key)}}

    def _pages(self, operation: Callable[..., Item], limit: int | None, **request: Any) -> Iterator[Item]:
        while True:
            page = self._call(operation, TableName=self.name, **request, **({"Limit": limit} if limit else {}))
            yield from map(_plain, page["Items"])
            if "LastEvaluatedKey" not in page:
                return
            request["ExclusiveStartKey"] = page["LastEvaluatedKey"]
            limit = limit * 4 if limit and limit < 1000 else None

    @staticmethod
    def _call(operation: Callable[..., Item], **request: Any) -> Item:
        """What is still transient after the client's retries becomes `Unavailable`."""
        try:
            return operation(**request)
        except (ConnectionError, HTTPClientError) as error:
            raise Unavailable("The database did not answer. Repeat the call.") from error
        except ClientError as error:
            status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
            if status >= 500 or error.response["Error"]["Code"] in _PUSHED_BACK:
                raise Unavailable("The database is busy. Repeat the call.") from error
            raise
