"""The items of the feedback table, in every format. Each format adds items and fields, and changes none.

Users' JSON is kept as text, since DynamoDB's numbers cannot hold every double. Long text has attributes of its own,
where JSON's escapes cannot swell it past the item limit.
"""

import json
from typing import Any

from pydantic_core import from_json

from thumbtally.model.feedback_types import Definition, FeedbackType, type_from_definition
from thumbtally.model.instants import to_millis
from thumbtally.model.messages import Message, MessageInfo, PlacedMessage
from thumbtally.model.private_text import text_fields
from thumbtally.model.records import Record
from thumbtally.model.retention import LastVote, Marker, Periods, Preview, RetentionPass
from thumbtally.model.stored import (
    Conversation,
    DailyCount,
    Erased,
    Job,
    Member,
    MigrationProgress,
    Rank,
    Receipt,
    Selection,
    StoredMessage,
    StoredRecord,
    Tombstone,
    Tools,
    TraceLink,
)
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import IdPointer, ImportGuard, Listed, TypeCount
from thumbtally.storage.item_key import ItemKey, stamp
from thumbtally.storage.table import FORMAT, Index, Item, require_format

BY_RATER = Index("by_rater", "rater", "time")
"""A person's memberships, and the records that they gave."""
BY_SUBJECT = Index("by_subject", "subject", "time")
"""Messages with a person's `userId`, and records with it that someone else gave."""
MEMBERSHIPS = "member"
MESSAGES = "message"

_SMALL: dict[str, type] = {
    "conversation": Conversation,
    "member": Member,
    "link": TraceLink,
    "stub": Tombstone,
    "claim": IdPointer,
    "job": Job,
    "daily": DailyCount,
    "types": TypeCount,
    "receipt": Receipt,
    "erased": Erased,
    "guard": ImportGuard,
    "listed": Listed,
    "periods": Periods,
    "pass": RetentionPass,
    "preview": Preview,
    "marker": Marker,
    "rated": LastVote,
    "migrations": MigrationProgress,
}
_KINDS = {cls: kind for kind, cls in _SMALL.items()}
_TEXTS = (*text_fields(Record), "value")


def _indexed(key: ItemKey[Any], user_id: str | None) -> str | None:
    return feedback_keys.in_index(key.tenant, feedback_keys.person(user_id)) if user_id else None


def _record_attributes(stored: StoredRecord) -> Item:
    texts = {name: text for name in _TEXTS if isinstance(text := getattr(stored.record, name), str)}
    fields = stored.record.model_dump_json(by_alias=True, exclude_defaults=True, exclude=set(texts))
    return {
        "record": f'{{"v":{FORMAT},{fields[1:]}',
        **texts,
        "input": stored.fingerprint,
        "written": stored.written,
        "key": stored.idempotency_key,
        "expired": 1 if stored.expired else None,
    }


def record_in(item: Item) -> Record:
    """The rater index carries no long text, so a record read from it has none, and a string value reads as ''."""
    fields = from_json(item["record"])
    require_format(fields.pop("v", 1))
    return Record.model_validate({"value": "", **fields, **{name: item[name] for name in _TEXTS if name in item}})


def _stored_record_in(item: Item) -> StoredRecord:
    return StoredRecord(record_in(item), item["input"], item["written"], item.get("key"), "expired" in item)


def _message_attributes(message: PlacedMessage) -> Item:
    fields = message.model_dump_json(by_alias=True, exclude_defaults=True, exclude={"content"})
    return {"kind": "message", "message": fields}


def _stored_message_attributes(stored: StoredMessage) -> Item:
    return {
        **_message_attributes(stored.message),
        "content": stored.message.content,
        "erased": 1 if stored.erased else None,
        "expired": 1 if stored.expired else None,
        "unnamed": None if stored.named else 1,
        "awaits": 1 if stored.awaits_parent else None,
        "patched": " ".join(sorted(stored.patched)) or None,
        "digests": json.dumps(stored.digests) if stored.digests else None,
    }


def _stored_message_in(item: Item) -> StoredMessage:
    message = Message.model_validate({**from_json(item["message"]), "content": item.get("content")})
    # Format 1 did not mark what an import registered, so any bare answer of its time may be given a parent.
    is_bare = message.role == "assistant" and not (message.content or message.parent_id or "erased" in item)
    return StoredMessage(
        message,
        erased="erased" in item,
        expired="expired" in item,
        named="unnamed" not in item,
        awaits_parent="awaits" in item or (item.get("v", 1) == 1 and is_bare),
        patched=frozenset(item.get("patched", "").split()),
        digests=json.loads(item["digests"]) if "digests" in item else {},
    )


def encode(key: ItemKey[Any], value: Any) -> Item:
    match value:
        case StoredRecord(record=record):
            rater, subject = record.feedback_user_id, record.user_id
            return {
                "kind": "record",
                **_record_attributes(value),
                "rater": _indexed(key, rater),
                "subject": _indexed(key, subject if subject != rater else None),
                "time": stamp(to_millis(record.timestamp)),
            }
        case Selection(rank, stored):
            return {"kind": "selection", "rank": json.dumps(rank), **(_record_attributes(stored) if stored else {})}
        case StoredMessage():
            return _stored_message_attributes(value)
        case Tools(definitions, expired):
            text = json.dumps(definitions, ensure_ascii=False, separators=(",", ":"))
            return {"kind": "tools", "tools": text, "expired": 1 if expired else None}
        case MessageInfo():
            return {**_message_attributes(value), "subject": _indexed(key, value.user_id), "time": MESSAGES}
        case Member():
            rater = feedback_keys.in_index(key.tenant, key.sk.removeprefix(feedback_keys.MEMBER))
            return {"kind": "member", "state": "{}", "rater": rater, "time": MEMBERSHIPS}
        case FeedbackType(name, Definition() as definition):
            return {"kind": "type", "name": name, "definition": definition.model_dump_json(by_alias=True)}
    return {"kind": _KINDS[type(value)], "state": json.dumps(vars(value))}


def decode(item: Item) -> Any:
    match item["kind"]:
        case "record":
            return _stored_record_in(item)
        case "selection":
            return Selection(Rank(*json.loads(item["rank"])), _stored_record_in(item) if "record" in item else None)
        case "message" if item["sk"].startswith(feedback_keys.MESSAGE):
            return MessageInfo.model_validate(from_json(item["message"]))
        case "message":
            return _stored_message_in(item)
        case "tools":
            return Tools(json.loads(item["tools"]), "expired" in item)
        case "type":
            return type_from_definition(item["name"], Definition.model_validate(json.loads(item["definition"])))
    return _SMALL[item["kind"]](**json.loads(item["state"]))


def live_record(value: object) -> StoredRecord | None:
    """The record in a selection or in a free-standing record's item, if there is one."""
    if isinstance(value, Selection):
        return value.stored
    return value if isinstance(value, StoredRecord) else None
