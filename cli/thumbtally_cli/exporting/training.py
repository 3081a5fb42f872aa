"""Votes as training data, in TRL's conversational layouts, and as tests for promptfoo."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, product
from typing import Any

from thumbtally.client import Client, Record
from thumbtally.model.records import USER_SOURCE
from thumbtally_cli.exporting.promptfoo import as_test
from thumbtally_cli.exporting.turns import Answer, Remark, Tree, Turn
from thumbtally_cli.importing.rows import LeftOut

_RATED = "SELECT message, sum(thumb) FROM votes WHERE conversation = ? GROUP BY message"
_REMARKS = (
    "SELECT thumb, reasons, comment, correction FROM votes WHERE conversation = ? AND message = ? ORDER BY time, id"
)


class TrainingSet:
    """Votes come by time and are needed by conversation, so they wait in a database on disk."""

    def __init__(self, client: Client, store: sqlite3.Connection, records: Iterable[Record]) -> None:
        self.left_out: Counter[str] = Counter()
        self.free_standing = 0
        self.sources: Counter[str] = Counter()
        """Of the thumbs and corrections, which are what decides a row."""
        self.labels: set[bool] = set()
        self._store, self._tree = store, Tree(client, store)
        store.execute("""
            CREATE TABLE votes (
                conversation, message, id, time, thumb, reasons, comment, correction,
                PRIMARY KEY (conversation, message, id)
            )
        """)
        for record in records:
            if record.message_id is None:
                self.free_standing += 1
                continue
            thumb = None if record.feedback_type != "thumbs" else 1 if record.value else -1
            if thumb or record.correction:
                self.sources[record.feedback_source or USER_SOURCE] += 1
            vote = record.conversation_id, record.message_id, record.feedback_id, record.timestamp.timestamp()
            said = thumb, json.dumps(record.reasons), record.comment, record.correction
            store.execute("INSERT OR REPLACE INTO votes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", vote + said)

    @property
    def conversations(self) -> int:
        return int(self._store.execute("SELECT count(DISTINCT conversation) FROM votes").fetchone()[0])

    def kto(self, advance: Callable[[int], None]) -> Iterator[dict[str, Any]]:
        for answers in self._rivals(advance):
            for answer in answers:
                if answer.lead:
                    self.labels.add(answer.lead > 0)
                    yield self._row(prompt=answer.turns[:-1], completion=answer.turns[-1:], label=answer.lead > 0)
                else:
                    self.left_out[str(answer.why_unlabelled)] += 1

    def dpo(self, advance: Callable[[int], None]) -> Iterator[dict[str, Any]]:
        for answers in self._rivals(advance):
            used: set[str] = set()
            for chosen, rejected, sources in _pairs(answers):
                if shared := _parting(chosen, rejected):
                    used.update(sources)
                    yield self._row(prompt=chosen[:shared], chosen=chosen[shared:], rejected=rejected[shared:])
            self.left_out.update(
                answer.why_unlabelled or "no different answer to the same prompt was judged the other way"
                for answer in answers
                if answer.id not in used
            )

    def sft(self, advance: Callable[[int], None]) -> Iterator[dict[str, Any]]:
        for answer in chain.from_iterable(self._rivals(advance)):
            if answer.corrections:
                yield self._row(messages=answer.corrected(answer.corrections[-1]))
            elif (answer.lead or 0) > 0:
                yield self._row(messages=answer.turns)
            else:
                self.left_out[answer.why_unlabelled or "disliked, with no correction"] += 1

    def promptfoo(self, advance: Callable[[int], None]) -> Iterator[dict[str, Any]]:
        for answer in chain.from_iterable(self._rivals(advance)):
            if answer.corrections or (answer.lead or 0) < 0:
                yield as_test(answer)
            else:
                self.left_out[answer.why_unlabelled or "liked, with no correction"] += 1

    def _row(self, **columns: object) -> dict[str, Any]:
        return columns | ({"tools": self._tree.tools} if self._tree.tools else {})

    def _rivals(self, advance: Callable[[int], None]) -> Iterator[list[Answer]]:
        """The rated answers to each question, by sequence."""
        for (conversation,) in self._store.execute("SELECT DISTINCT conversation FROM votes ORDER BY conversation"):
            self._tree.fetch(conversation)
            rated = []
            for message, lead in self._store.execute(_RATED, [conversation]):
                if place := self._tree.place(message):
                    rated.append((place.sequence, self._tree.question_of(place), message, lead))
                else:
                    self.left_out["the conversation was deleted"] += 1
            by_question: defaultdict[str | None, dict[str, int | None]] = defaultdict(dict)
            for _, question, message, lead in sorted(rated, key=lambda each: each[0]):
                by_question[question][message] = lead
            for leads in by_question.values():
                yield list(self._answers(conversation, leads))
            advance(1)

    def _answers(self, conversation: str, leads: dict[str, int | None]) -> Iterator[Answer]:
        for message, lead in leads.items():
            try:
                turns = self._tree.turns_to(message)
            except LeftOut as why:
                self.left_out[str(why)] += 1
            else:
                said = self._store.execute(_REMARKS, [conversation, message])
                remarks = [Remark(thumb, json.loads(reasons), *texts) for thumb, reasons, *texts in said]
                yield Answer(conversation, message, turns, lead, remarks)


def _pairs(answers: list[Answer]) -> Iterator[tuple[list[Turn], list[Turn], tuple[str, ...]]]:
    """The better turns, the worse ones, and the messages that they end in."""
    liked = [answer for answer in answers if (answer.lead or 0) > 0]
    disliked = [answer for answer in answers if (answer.lead or 0) < 0]
    for better, worse in product(liked, disliked):
        yield better.turns, worse.turns, (better.id, worse.id)
    for answer in answers:
        for correction in answer.corrections:
            yield answer.corrected(correction), answer.turns, (answer.id,)


def _parting(one: list[Turn], other: list[Turn]) -> int:
    """How many turns make the prompt of a pair. It is 0 for no pair, as when one answer only continues the other."""
    shared = next((number for number, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
    # A tool's result stays with its call, and TRL refuses a prompt that ends in a system message.
    while shared and ("tool" in (one[shared]["role"], other[shared]["role"]) or one[shared - 1]["role"] == "system"):
        shared -= 1
    return shared
