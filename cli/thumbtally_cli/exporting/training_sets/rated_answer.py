"""An assistant's answer with its votes and the chat that led to it. The training formats make their rows from these."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from thumbtally.model.feedback_types import Polarity
from thumbtally_cli.exporting.training_sets.turns import Turn


class Vote(NamedTuple):
    """What one rater said of an answer."""

    polarity: Polarity | None
    """It is None for a vote of a type that does not label the set."""
    reasons: list[str]
    comment: str | None
    correction: str | None
    """The answer as the rater would have written it."""


@dataclass(frozen=True)
class RatedAnswer:
    conversation_id: str
    message_id: str
    chat: list[Turn]
    """The turns that led to the answer, oldest first, and then the answer."""
    votes: list[Vote]
    """They are in the order of their times."""
    tools: list[dict[str, Any]] | None
    """The definitions of the tools that the conversation has."""

    @property
    def prompt(self) -> list[Turn]:
        return self.chat[:-1]

    @property
    def turn(self) -> Turn:
        return self.chat[-1]

    @cached_property
    def likes(self) -> int:
        return sum(vote.polarity == "liked" for vote in self.votes)

    @cached_property
    def dislikes(self) -> int:
        return sum(vote.polarity == "disliked" for vote in self.votes)

    @property
    def is_liked(self) -> bool:
        return self.likes > self.dislikes

    @property
    def is_disliked(self) -> bool:
        return self.dislikes > self.likes

    @property
    def why_no_majority(self) -> str | None:
        """Why the answer is neither liked nor disliked. It is None if the answer is one of the two."""
        if self.likes != self.dislikes:
            return None
        if self.likes == 0:
            return "no thumbs"
        return "as many thumbs up as down"

    @cached_property
    def corrections(self) -> list[str]:
        """The corrections that are not blank, oldest first."""
        return [vote.correction for vote in self.votes if vote.correction and vote.correction.strip()]

    def corrected_chat(self, correction: str) -> list[Turn]:
        return [*self.prompt, {"role": "assistant", "content": correction}]

    def with_tools(self, row: dict[str, Any]) -> dict[str, Any]:
        """A row for TRL, with the column `tools` if the conversation has any."""
        if self.tools:
            return {**row, "tools": self.tools}
        return row
