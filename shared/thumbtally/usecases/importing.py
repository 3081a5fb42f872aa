"""Importing rows with their own timestamps. The outcome is the same in any order, and a repeat changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from thumbtally.errors import Conflict, InvalidInput
from thumbtally.model.attribution import ATTRIBUTION_FIELDS
from thumbtally.model.identity import digest
from thumbtally.model.instants import Clock, to_millis
from thumbtally.model.messages import Message, NewMessage
from thumbtally.model.records import USER_SOURCE, ImportRow, Record, fingerprint_of, selection_id_of
from thumbtally.model.revising import gaps_filled
from thumbtally.model.stored import Rank, StoredRecord, Tombstone
from thumbtally.model.subjects import SelectionId
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.usecases.transcript import Transcript, require_url_safe

Outcome = Literal["imported", "unchanged", "skipped"]


class _Row(NamedTuple):
    number: int
    given: ImportRow
    selection_id: SelectionId | None
    feedback_id: str
    fingerprint: str
    prompt_id: str | None

    @classmethod
    def of(cls, number: int, row: ImportRow) -> "_Row":
        if selection_id := selection_id_of(row):
            row = row.model_copy(update={"feedback_source": row.feedback_source or USER_SOURCE})
        fingerprint = fingerprint_of(row)
        feedback_id = row.feedback_id or (
            selection_id.vote_id("import", fingerprint) if selection_id else digest("import", fingerprint, length=32)
        )
        prompt_id = None if row.prompt is None else f"prompt-{digest(row.prompt)}"
        return cls(number, row, selection_id, feedback_id, fingerprint, prompt_id)

    @property
    def is_export(self) -> bool:
        """The row has every id that the server gives a vote, so it is a whole record: its gaps are meant."""
        given = self.given
        return all((given.feedback_id, given.thread_id, given.generation_id, given.attempt_id))

    def is_older_than(self, stored: StoredRecord) -> bool:
        mine, theirs = self.given.updated_at, stored.record.updated_at
        return mine is not None and theirs is not None and mine < theirs

    def is_stored_as(self, stored: StoredRecord) -> bool:
        """This row made the record, or is an export of it. A vote's row may lack what the vote copied."""
        if self.given.self_reported not in (None, stored.record.self_reported):
            return False
        left_out = [name for name in ATTRIBUTION_FIELDS if self.selection_id and getattr(self.given, name) is None]
        as_row = stored.record.model_copy(update=dict.fromkeys(left_out))
        if self.fingerprint in (stored.fingerprint, fingerprint_of(as_row)):
            return True
        # An export from before the record expired holds text that the record has lost, and must not bring it back.
        return stored.expired and fingerprint_of(as_row) == fingerprint_of(self.given.without_text(as_row.value != ""))

    @property
    def people(self) -> set[str]:
        return set(filter(None, (self.given.feedback_user_id, self.given.user_id)))


@dataclass(frozen=True)
class Importer:
    store: FeedbackStore
    clock: Clock

    def run(self, tenant: str, rows: Sequence[ImportRow]) -> list[Outcome]:
        """Every row is checked before any is written."""
        numbered = [_Row.of(number, row) for number, row in enumerate(rows)]
        votes = [(row.selection_id, row.prompt_id) for row in numbered if row.selection_id]

        def decide(data: TenantData) -> list[Outcome]:
            data.read_for_importing([row.feedback_id for row in numbered], (row.feedback_type for row in rows), votes)
            erased = data.removals.erasure_times({person for row in numbered for person in row.people})
            return list(map(_Batch(data, self.clock(), erased).take, numbered))

        outcomes, landed = self.store.transact_in_steps(tenant, decide)
        return ["imported" if number in landed else outcome for number, outcome in enumerate(outcomes)]


@dataclass(frozen=True)
class _Batch:
    _data: TenantData
    _now: int
    _erased: dict[str, int]
    """When each person that a row names was erased."""

    def take(self, row: _Row) -> Outcome:
        if any(to_millis(row.given.timestamp) <= self._erased[person] for person in row.people & self._erased.keys()):
            return "skipped"
        self._data.removals.depend_on_erasures()
        known = self._data.records.find(row.feedback_id)
        if isinstance(known, Tombstone) or (row.selection_id and self._transcript(row.selection_id).header.deleted):
            return "skipped"
        if known and row.is_older_than(known):
            return "skipped"
        if known and row.is_stored_as(known):
            if row.selection_id:
                self._message(row, row.selection_id)
                self._data.end_step()
            elif row.given.updated_at not in (None, known.record.updated_at):
                # The later time is kept, or a version from between the two could replace this one.
                record = known.record.model_copy(update={"updated_at": row.given.updated_at})
                self._data.records.add(replace(known, record=record))
                self._data.end_step()
            return "unchanged"
        if known and (known.selection_id or row.selection_id):
            raise Conflict(
                f"feedback[{row.number}].feedbackId: another record has this id, and only a free-standing record "
                "can be replaced. Give the row a new id, or none."
            )
        feedback_type = self._data.feedback_type(row.given.feedback_type)
        feedback_type.require_valid_value(
            row.given.value, row.selection_id is not None, f"feedback[{row.number}].value"
        )
        if row.selection_id:
            self._vote(row, row.selection_id)
        else:
            written = max(self._now, known.written + 1) if known else self._now
            record = Record.of(row.given, feedback_id=row.feedback_id)
            self._data.records.add(StoredRecord(record, row.fingerprint, written))
        self._data.end_step(row.number)
        return "imported"

    def _vote(self, row: _Row, selection_id: SelectionId) -> None:
        transcript, records = self._transcript(selection_id), self._data.records
        # An export opens whole, even one from a release that took such ids.
        if not row.is_export and not transcript.items.info(selection_id.subject.message_id):
            require_url_safe(f"feedback[{row.number}].messageId", selection_id.subject.message_id)
            if not transcript.items.header():
                require_url_safe(f"feedback[{row.number}].conversationId", selection_id.subject.conversation_id)
        transcript.touch()
        if row.given.feedback_source == USER_SOURCE:  # A reviewer rates without being let into the conversation.
            transcript.admit(selection_id.rater)
        stored = StoredRecord(
            self._record(row, selection_id, self._message(row, selection_id)), row.fingerprint, self._now
        )
        records.add(stored)
        rank, selection = Rank(to_millis(row.given.timestamp), row.feedback_id), records.selection(selection_id)
        if selection is None or rank > selection.rank:
            records.select(selection_id, rank, stored)

    @staticmethod
    def _record(row: _Row, selection_id: SelectionId, message: Message) -> Record:
        # An exported vote keeps what it copied when it was made, though its message may have gained fields since.
        copied = row.given.attribution() if row.is_export else message.attribution()
        settled = {**dict.fromkeys(ATTRIBUTION_FIELDS), "thread_id": selection_id.subject.conversation_id, **copied}
        return Record.of(row.given, **settled, feedback_id=row.feedback_id)

    def _message(self, row: _Row, selection_id: SelectionId) -> Message:
        """Register the rated message and its prompt, or fill the gaps of the one that is there."""
        transcript, given, parent_id = self._transcript(selection_id), row.given, row.prompt_id
        new = NewMessage.unchecked(
            **given.attribution(),
            id=selection_id.subject.message_id,
            role="assistant",
            content=given.completion,
            parent_id=parent_id,
        )
        if known := transcript.items.message(selection_id.subject.message_id):
            if known.message.role != "assistant":
                raise InvalidInput(f"feedback[{row.number}].messageId", "only assistant messages can be rated")
            if known.awaits_parent and not known.erased and self._prompt(row, transcript):
                known = transcript.give_parent(known, new)
            return transcript.revise(known, gaps_filled(known, new)).message
        has_prompt = self._prompt(row, transcript)
        awaits_parent = not (has_prompt or given.completion)
        return transcript.add(
            new, selection_id.subject.message_id, given.timestamp, awaits_parent=awaits_parent
        ).message

    @staticmethod
    def _prompt(row: _Row, transcript: Transcript) -> bool:
        """Register the row's prompt if it is not there. Returns whether the row has one."""
        if row.prompt_id and not transcript.items.info(row.prompt_id):
            prompt = NewMessage(role="user", content=row.given.prompt, parent_id=None, user_id=row.given.user_id)
            transcript.add(prompt, row.prompt_id, row.given.timestamp)
        return row.prompt_id is not None

    def _transcript(self, selection_id: SelectionId) -> Transcript:
        return Transcript(self._data.conversation(selection_id.subject.conversation_id))
