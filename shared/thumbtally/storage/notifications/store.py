"""The notifications table: webhooks, how far each has come, alerts and their notices."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from thumbtally.model.instants import DAY
from thumbtally.model.notifications import Alert, Notice, Progress, Roster, Webhook
from thumbtally.storage.item_key import LAST, ItemKey
from thumbtally.storage.table import Item, Table
from thumbtally.storage.transaction import Transaction, transact

T = TypeVar("T")

_KINDS = {"roster": Roster, "webhook": Webhook, "progress": Progress, "alert": Alert, "notice": Notice}
_NOTICES_KEPT = 15 * DAY
_ROSTERS = "#rosters"
"""One partition, so that the schedule finds every tenant without a scan. No tenant's name holds a `#`."""


def _key(kind: str, tenant: str, name: str = "") -> ItemKey[Any]:
    """The template keeps the notifier out of the partitions that end in `#webhook`, which hold the secrets."""
    return ItemKey(f"{tenant}#{kind}", name)


def _notice_key(tenant: str, number: int) -> ItemKey[Notice]:
    return _key("notice", tenant, f"{number:016d}")


class _Codec:
    def encode(self, key: ItemKey[Any], value: Any) -> Item:
        kind = next(name for name, model in _KINDS.items() if isinstance(value, model))
        expires = (value.written + _NOTICES_KEPT) // 1000 if isinstance(value, Notice) else None
        return {"kind": kind, "fields": json.dumps(asdict(value), separators=(",", ":")), "expires": expires}

    def decode(self, item: Item) -> Any:
        fields = json.loads(item["fields"]).items()
        return _KINDS[item["kind"]](**{name: tuple(each) if isinstance(each, list) else each for name, each in fields})


@dataclass(frozen=True)
class NotificationItems:
    """One tenant's part of the table, inside one transaction. Setting an item to None deletes it."""

    _transaction: Transaction
    _tenant: str

    def roster(self) -> Roster:
        roster: Roster | None = self._transaction.get(ItemKey(_ROSTERS, self._tenant))
        return roster or Roster()

    def set_roster(self, roster: Roster) -> None:
        self._set(ItemKey(_ROSTERS, self._tenant), roster)

    def webhook(self, webhook_id: str) -> Webhook | None:
        return self._transaction.get(_key("webhook", self._tenant, webhook_id))

    def set_webhook(self, webhook_id: str, webhook: Webhook | None) -> None:
        self._set(_key("webhook", self._tenant, webhook_id), webhook)

    def progress(self, webhook_id: str) -> Progress | None:
        return self._transaction.get(_key("progress", self._tenant, webhook_id))

    def set_progress(self, webhook_id: str, progress: Progress | None) -> None:
        self._set(_key("progress", self._tenant, webhook_id), progress)

    def alert(self, alert_id: str) -> Alert | None:
        return self._transaction.get(_key("alert", self._tenant, alert_id))

    def set_alert(self, alert_id: str, alert: Alert | None) -> None:
        self._set(_key("alert", self._tenant, alert_id), alert)

    def add_notice(self, notice: Notice) -> None:
        self._transaction.put(_notice_key(self._tenant, notice.number), notice)

    def _set(self, key: ItemKey[Any], value: object) -> None:
        self._transaction.load([key])  # A write depends on the revision that was read.
        self._transaction.put(key, value) if value else self._transaction.delete(key)


class NotificationStore:
    def __init__(self, client: Any, table_name: str) -> None:
        self._table = Table(client, table_name, _Codec())

    def transact(self, tenant: str, decide: Callable[[NotificationItems], T]) -> T:
        return transact(self._table, lambda transaction: decide(NotificationItems(transaction, tenant)))

    def reading(self, tenant: str) -> NotificationItems:
        return NotificationItems(Transaction(self._table), tenant)

    def rosters(self) -> dict[str, Roster]:
        """Of each tenant that has ever had a webhook or an alert."""
        return {item["sk"]: self._table.decode(item) for item in self._table.query(_ROSTERS)}

    def webhooks(self, tenant: str) -> list[Webhook]:
        return self._all("webhook", tenant)

    def progress(self, tenant: str) -> list[Progress]:
        return self._all("progress", tenant)

    def alerts(self, tenant: str) -> list[Alert]:
        return self._all("alert", tenant)

    def notice_after(self, tenant: str, number: int) -> Notice | None:
        key = _notice_key(tenant, number + 1)
        return next(map(self._table.decode, self._table.query(key.pk, key.sk, LAST, expect=1)), None)

    def _all(self, kind: str, tenant: str) -> list[Any]:
        return list(map(self._table.decode, self._table.query(_key(kind, tenant).pk)))
