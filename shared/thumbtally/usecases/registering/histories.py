"""Finds the stored turns that a history repeats. System prompts take no part.

A history usually starts at the start of its conversation. A "window" has lost its first turns, and so can start
anywhere. Of all the ways in which the turns can be laid on the stored tree, the longest wins, and then the newest.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from thumbtally.model.matching import Digests, matches_any_text
from thumbtally.model.messages import NewMessage
from thumbtally.model.stored import StoredMessage
from thumbtally.usecases.registering.sent_messages import Sent
from thumbtally.usecases.registering.tree import MessageTree


class Match(NamedTuple):
    """A stored turn that a sent one repeats, with the matches of the turns before it."""

    stored: StoredMessage
    is_exact: bool
    """False for an answer whose stored and sent texts are from two moments of its streaming."""
    before: "Match | None"
    length: int
    is_from_start: bool
    """The first turn was matched where the request put it, and not as that of a window."""

    def in_order(self) -> list["Match"]:
        matches = []
        match: Match | None = self
        while match is not None:
            matches.append(match)
            match = match.before
        return matches[::-1]


@dataclass(frozen=True)
class HistoryMatcher:
    tree: MessageTree
    digests: Digests
    turns: Sequence[Sent]
    """Turns that follow each other. Only the last can have an id, and it then only helps to place the others."""
    erased_user_ids: Collection[str]
    """Those people of the request who were erased."""

    def match(self, after_turn_id: str | None, may_be_window: bool) -> list[Match]:
        """The matches of as many of the first turns as are stored."""
        open_matches = self._extend(None, self.tree.turns_after(after_turn_id))
        if may_be_window:
            open_matches += self._window_starts(open_matches)
        ended = []
        while open_matches:
            match = open_matches.pop()
            longer = []
            if match.length < len(self.turns):
                longer = self._extend(match, self.tree.turns_after(match.stored.message.id))
            open_matches += longer
            if not longer and self._is_convincing(match):
                ended.append(match)
        if not ended:
            return []
        return max(ended, key=self._rank).in_order()

    def _extend(self, before: Match | None, candidates: list[StoredMessage]) -> list[Match]:
        """The matches of the next turn among the candidates. Equal texts come before any other reason to match."""
        if before is None:
            length, is_from_start = 1, True
        else:
            length, is_from_start = before.length + 1, before.is_from_start
        turn = self.turns[length - 1]
        is_exact = True
        candidates = [known for known in candidates if not self._is_someone_elses(known, turn)]
        found = [known for known in candidates if self._is_same(known, turn.new)]
        if not found and not turn.new.id and turn.new.role == "assistant" and turn.is_followed:
            # Many hosts keep only the text of an answer in their history, and leave its tool steps out.
            found = [known for known in self._after_tool_steps(candidates) if self._is_same(known, turn.new)]
        if not found and not turn.new.id:
            found = [known for known in candidates if matches_any_text(known, turn.new)]
        if not found and not turn.new.id and turn.is_followed:
            found = [known for known in candidates if self.digests.may_be_same_answer(known, turn.new)]
            is_exact = False
        return [Match(known, is_exact, before, length, is_from_start) for known in found]

    def _is_someone_elses(self, known: StoredMessage, turn: Sent) -> bool:
        """Two people can say the same words in one place. Each turn must go with its own person's erasure."""
        author = turn.new.user_id
        if author is None or turn.new.role != "user" or turn.new.id:
            return False
        if known.erased:
            # Its author is no longer stored. As history it still matches, so that its text does not return.
            return turn.is_last_prompt and author not in self.erased_user_ids
        return known.message.user_id not in (None, author)

    def _after_tool_steps(self, first_steps: list[StoredMessage]) -> list[StoredMessage]:
        """The assistant turns that follow a tool's result below these turns, before any user turn."""
        answers = []
        steps = [step for step in first_steps if step.message.role != "user"]
        while steps:
            step = steps.pop()
            replies = [turn for turn in self.tree.turns_after(step.message.id) if turn.message.role != "user"]
            if step.message.role == "tool":
                answers += [reply for reply in replies if reply.message.role == "assistant"]
            steps += replies
        return answers

    def _is_same(self, known: StoredMessage, new: NewMessage) -> bool:
        if not new.id:
            return self.digests.is_same(known, new)
        if known.message.id == new.id:
            return True
        return new.role == "assistant" and not known.named and self.digests.is_same(known, new)

    def _window_starts(self, from_start: list[Match]) -> list[Match]:
        first = self.turns[0]
        if len(self.turns) < 2:
            return []
        taken_ids = {match.stored.message.id for match in from_start}
        turns = [known for known in self.tree.everything() if known.message.role != "system"]
        others = [known for known in turns if known.message.id not in taken_ids]
        others = [known for known in others if not self._is_someone_elses(known, first)]
        starts = [Match(known, True, None, 1, False) for known in others if self.digests.is_same(known, first.new)]
        if starts or from_start or not turns:
            return starts
        if self.digests.may_be_same_answer(turns[-1], first.new):
            return [Match(turns[-1], False, None, 1, False)]
        return []

    def _evidence(self, match: Match) -> int:
        """How many turns speak for the match. A window's last prompt does not: a new "yes" equals an earlier one."""
        if not match.is_from_start and self.turns[match.length - 1].is_last_prompt:
            return match.length - 1
        return match.length

    def _is_convincing(self, match: Match) -> bool:
        """A window needs two turns. One is enough where the chat has stopped, or if the window has no other."""
        evidence = self._evidence(match)
        if match.is_from_start or evidence >= 2:
            return True
        if evidence == 0:
            return False
        if self.turns[1].is_last_prompt and self.turns[0].new.role != "user":
            return True
        return not self.tree.turns_after(match.stored.message.id)

    def _rank(self, match: Match) -> tuple[bool, bool, int, int]:
        """A repeated request ends in its own id, and a history that is stored whole from its start is no window."""
        last_id = self.turns[-1].new.id
        turns_without_id = sum(not turn.new.id for turn in self.turns)
        ends_in_its_id = match.stored.message.id == last_id
        is_whole = match.is_from_start and match.length >= turns_without_id
        evidence = self._evidence(match)
        newest = match.in_order()[evidence - 1].stored.message.sequence
        return ends_in_its_id, is_whole, evidence, newest
