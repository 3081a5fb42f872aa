"""The feedback table's keys. Callers' ids are digests in them, since keys reach the logs."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from thumbtally.model.feedback_types import SHARED_SELECTION, FeedbackType
from thumbtally.model.identity import conversation_digest, id_digest, vote_address
from thumbtally.model.instants import to_millis
from thumbtally.model.messages import MessageInfo, PlacedMessage
from thumbtally.model.retention import LastVote, Marker, Periods, Preview, RetentionPass, Rule
from thumbtally.model.stored import (
    Conversation,
    DailyCount,
    Erased,
    ItemRef,
    Job,
    Member,
    MigrationProgress,
    Receipt,
    Selection,
    StoredMessage,
    StoredRecord,
    Tombstone,
    Tools,
    TraceLink,
)
from thumbtally.model.subjects import SelectionId, Subject
from thumbtally.storage.item_key import ItemKey, key_at, stamp

JOB = "job#"
MEMBER = "member#"
MESSAGE = "message#"
MESSAGE_LINK = "link#"
RECORD_LINK = "record#"
POSITION = "position#"
SELECTION = "selection#"
STANDALONE = "standalone"
TYPE = "type#"
VOTE = "vote#"
WITH_PERIODS = "#retention"
"""The partition that lists tenants for the daily pass."""
MIGRATIONS: ItemKey[MigrationProgress] = ItemKey("#migrations", "#progress")


@dataclass(frozen=True)
class IdPointer:
    """Stands where a record's id leads, for an imported vote that is kept in its conversation."""

    pk: str
    sk: str


@dataclass(frozen=True)
class TypeCount:
    """How many types a tenant has defined. Each new one rewrites it, so that two cannot pass the limit together."""

    defined: int


@dataclass(frozen=True)
class Listed:
    """It has no fields, since its key says what is listed where."""


@dataclass(frozen=True)
class ImportGuard:
    """Only its revision matters: an import depends on it, and an erasure rewrites it."""


RecordKey = ItemKey[StoredRecord | Tombstone | IdPointer]


def person(user_id: str) -> str:
    return id_digest(user_id)


def in_index(tenant: str, person_digest: str) -> str:
    return f"{tenant}#{person_digest}"


@dataclass(frozen=True)
class ConversationKeys:
    """One partition. Members sort before all that they write, so a sweep in key order shuts them out first."""

    tenant: str
    digest: str

    @cached_property
    def pk(self) -> str:
        return f"{self.tenant}#c#{self.digest}"

    @cached_property
    def header(self) -> ItemKey[Conversation]:
        return ItemKey(self.pk, "conversation")

    def member(self, person_digest: str) -> ItemKey[Member]:
        return ItemKey(self.pk, MEMBER + person_digest)

    def message(self, message_id: str) -> ItemKey[MessageInfo]:
        return ItemKey(self.pk, MESSAGE + id_digest(message_id))

    def position(self, sequence: int) -> ItemKey[StoredMessage]:
        return ItemKey(self.pk, f"{POSITION}{sequence:016d}")

    @property
    def tools(self) -> ItemKey[Tools]:
        return ItemKey(self.pk, "tools")

    @property
    def last_vote(self) -> ItemKey[LastVote]:
        return ItemKey(self.pk, "rated")

    def trace_link(self, message: PlacedMessage) -> ItemKey[TraceLink] | None:
        """The last link of a trace is its latest answer."""
        if message.trace_id is None:
            return None
        order = f"{message.role == 'assistant':d}#{stamp(to_millis(message.created_at))}#{message.sequence:016d}"
        return ItemKey(trace(self.tenant, message.trace_id), f"{MESSAGE_LINK}{order}#{self.digest}")


@lru_cache(maxsize=1024)
def conversation(tenant: str, conversation_id: str) -> ConversationKeys:
    return ConversationKeys(tenant, conversation_digest(conversation_id))


def conversation_of(key: ItemKey[Any]) -> ConversationKeys:
    return ConversationKeys(key.tenant, key.pk.rpartition("#")[2])


def trace(tenant: str, trace_id: str) -> str:
    return f"{tenant}#t#{id_digest(trace_id)}"


def thread(tenant: str, conversation: str) -> str:
    return f"{tenant}#h#{conversation}"


def linked_conversation(link: ItemKey[Any]) -> ConversationKeys:
    return ConversationKeys(link.tenant, link.sk.rpartition("#")[2])


def record_link(partition: str, standalone: ItemKey[Any]) -> ItemKey[Listed]:
    return ItemKey(partition, RECORD_LINK + standalone.pk.rpartition("#")[2])


def linked_record(link: ItemKey[Any]) -> RecordKey:
    return ItemKey(f"{link.tenant}#r#{link.sk.removeprefix(RECORD_LINK)}", STANDALONE)


def selections_on(subject: Subject) -> str:
    return f"{SELECTION}{id_digest(*subject.message_ids, length=16)}#"


def selection(tenant: str, selection_id: SelectionId) -> ItemKey[Selection]:
    own_type = "" if selection_id.selection == SHARED_SELECTION else f"#{id_digest(selection_id.selection, length=16)}"
    sort_key = selections_on(selection_id.subject) + person(selection_id.rater) + own_type
    return ItemKey(conversation(tenant, selection_id.subject.conversation_id).pk, sort_key)


def history_of(selection_id: SelectionId) -> str:
    return f"{VOTE}{selection_id.history_digest}#"


def address(tenant: str, feedback_id: str) -> RecordKey:
    """What an id alone leads to: its record, or a pointer to it."""
    if found := vote_address(feedback_id):
        return ItemKey(ConversationKeys(tenant, found.conversation).pk, f"{VOTE}{found.history}#{found.vote}")
    return home(tenant, feedback_id, None)


def home(tenant: str, feedback_id: str, selection_id: SelectionId | None) -> RecordKey:
    """Where a record is kept: a vote in its conversation, any other in a partition of its own."""
    if selection_id is None:
        return ItemKey(f"{tenant}#r#{id_digest(feedback_id, length=26)}", STANDALONE)
    if selection_id.owns_vote_id(feedback_id):
        return address(tenant, feedback_id)
    return ItemKey(
        conversation(tenant, selection_id.subject.conversation_id).pk, history_of(selection_id) + id_digest(feedback_id)
    )


def source(tenant: str, feedback_id: str, selection_id: SelectionId | None) -> ItemKey[Any]:
    """The item whose change makes the record live, or ends that."""
    return selection(tenant, selection_id) if selection_id else home(tenant, feedback_id, None)


def is_countable(key: ItemKey[Any]) -> bool:
    """Whether the item can give a fact. The aggregator's stream filter in the template names the same prefixes."""
    return key.sk.startswith((SELECTION, STANDALONE, MESSAGE))


def types(tenant: str) -> str:
    return f"{tenant}#types"


def feedback_type(tenant: str, name: str) -> ItemKey[FeedbackType]:
    return ItemKey(types(tenant), TYPE + id_digest(name))


def type_count(tenant: str) -> ItemKey[TypeCount]:
    return ItemKey(types(tenant), "count")


def daily_count(tenant: str, rater: str) -> ItemKey[DailyCount]:
    return ItemKey(f"{tenant}#u#{person(rater)}", "daily")


def job(tenant: str, job_id: str) -> ItemKey[Job]:
    return ItemKey(f"{tenant}#jobs", JOB + id_digest(job_id))


def receipt(job: ItemRef) -> ItemKey[Receipt]:
    """It is an item of its own because it changes in every transaction, and each change of a job wakes the sweeper."""
    key = key_at(job)
    return ItemKey(key.pk, "receipt#" + key.sk.removeprefix(JOB))


def erased(tenant: str, person_digest: str) -> ItemKey[Erased]:
    return ItemKey(f"{tenant}#u#{person_digest}", "erased")


def import_guard(tenant: str, number: int) -> ItemKey[ImportGuard]:
    return ItemKey(f"{tenant}#jobs", f"guard#{number}")


def periods(tenant: str) -> ItemKey[Periods]:
    return ItemKey(f"{tenant}#settings", "retention")


def listed_for_retention(tenant: str) -> ItemKey[Listed]:
    return ItemKey(WITH_PERIODS, tenant)


def retention_pass(tenant: str) -> ItemKey[RetentionPass]:
    return ItemKey(f"{tenant}#jobs", JOB + "retention")


def preview(tenant: str) -> ItemKey[Preview]:
    return ItemKey(f"{tenant}#jobs", JOB + "preview")


def markers(tenant: str, rule: Rule) -> str:
    return f"{tenant}#due#{rule}"


def marker(tenant: str, of: Marker) -> ItemKey[Marker]:
    return ItemKey(markers(tenant, of.rule), f"{stamp(of.time)}#{id_digest(of.target)}")
