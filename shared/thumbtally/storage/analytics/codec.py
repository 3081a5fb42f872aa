"""The items of the analytics table, in every format. What a counter holds is up to its epoch's layout."""

import json
import zlib
from dataclasses import astuple, replace
from typing import Any

from pydantic_core import from_json

from thumbtally.model.analytics import (
    BlockPart,
    BlockState,
    Counter,
    Epoch,
    Fact,
    FactKind,
    Head,
    LogEntry,
    RecordChanged,
    RecordRemoved,
    SeenType,
    WakeUp,
)
from thumbtally.storage.analytics import keys as analytics_keys
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.table import FORMAT, Index, Item, key_of, require_format

BY_TIME = Index("by_time", "tenant", "position")
BY_FIELD = {
    "trace_id": Index("by_trace", "trace", "position"),
    "thread_id": Index("by_thread", "thread", "position"),
    "feedback_user_id": Index("by_rater", "rater", "position"),
}
_FIRST_LOG = 1
"""Names the log of a head of format 1. That format's cursors hold 0 or a time in this place, so none passes for new."""


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _fact_attributes(key: ItemKey[Any], fact: Fact) -> Item:
    epoch = analytics_keys.epoch_of(key)
    assert epoch
    indexed = {} if fact.kind is FactKind.ANSWER else {field: fact.fields.get(field) for field in BY_FIELD}
    if indexed.get("thread_id") == fact.fields.get("conversation_id"):
        indexed.pop("thread_id", None)  # The partition of its conversation finds it, which saves a write.
    return {
        "fact": _json([FORMAT, fact.version, fact.fields]),
        BY_TIME.partition: epoch.of_kind(fact.kind),
        BY_TIME.sort: analytics_keys.position(*fact.place),
        **{BY_FIELD[field].partition: epoch.indexed(fact.kind, value) for field, value in indexed.items() if value},
    }


def _counter_attributes(key: ItemKey[Any], counter: Counter) -> Item:
    item: Item = {
        "start": counter.start,
        "records": counter.records,
        "cells": counter.cells,
        "reasons": counter.reasons,
    }
    if counter.block_state:
        item["packing"] = _json(astuple(counter.block_state))
        if counter.block_state.block is None:
            # The index is the packer's list of work. Its entry is written when a day starts to wait, not by each vote.
            item |= {BY_TIME.partition: analytics_keys.UNPACKED, BY_TIME.sort: f"{key.sk}#{key.pk}"}
    return item


def encode(key: ItemKey[Any], value: Any) -> Item:
    match value:
        case Fact():
            return _fact_attributes(key, value)
        case Counter():
            return _counter_attributes(key, value)
        case BlockPart(block, packed):
            return {"block": block, "packed": packed}
        case Head():
            epochs = {name: epoch._asdict() for name, epoch in vars(value).items() if isinstance(epoch, Epoch)}
            return {"head": _json({**vars(value), **epochs})}
        case WakeUp():
            return {"wake": 1}
        case SeenType(name, records):
            return {"type": name, "live": records or None}
        case LogEntry(first, changes, written, expires):
            packed = zlib.compress(_json(changes).encode())
            return {"first": first, "changes": packed, "written": written, "expires": expires // 1000}
    raise TypeError(type(value))


def decode(item: Item) -> Any:
    """Items are told apart by their attributes, since an index of facts carries nothing but the fact."""
    if "fact" in item:
        parts = from_json(item["fact"])
        if isinstance(parts[0], int):  # Format 1 starts with the version, which is a string.
            require_format(parts.pop(0))
        fact = Fact(*parts)
        if item["sk"].startswith(feedback_keys.MESSAGE) and (keys := analytics_keys.epoch_of(key := key_of(item))):
            return replace(fact, source=keys.source_of(key).ref)
        return fact
    if "records" in item:
        block_state = BlockState(*from_json(item["packing"])) if "packing" in item else None
        return Counter(item["start"], item["records"], item.get("cells"), item.get("reasons"), block_state)
    if "packed" in item:
        return BlockPart(item["block"], item["packed"])
    if "head" in item:
        fields = from_json(item["head"])
        return Head(**fields | {name: Epoch(**fields[name]) for name in ("serving", "building") if fields[name]})
    if "epoch" in item:
        epoch = Epoch(item["epoch"], layout=1)
        return Head(None, epoch, _FIRST_LOG) if item["rebuilding"] else Head(epoch, None, _FIRST_LOG)
    if "wake" in item:
        return WakeUp()
    if "type" in item:
        return SeenType(item["type"], item.get("live", 0))
    rows = from_json(zlib.decompress(item["changes"]))
    changes = tuple(RecordRemoved(*row) if row[0] == "removed" else RecordChanged(*row) for row in rows)
    return LogEntry(item["first"], changes, item["written"], item["expires"] * 1000)
