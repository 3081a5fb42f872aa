"""Converts a list of messages. Each is recognised by its own shape, so one list can mix those of several SDKs."""

from dataclasses import dataclass, field

from thumbtally.model.limits import LIST_ITEMS
from thumbtally.model.messages import NewMessage
from thumbtally.schemas.sdks import anthropic, openai_chat, openai_responses
from thumbtally.schemas.sdks.values import Fields, Flaw, Turn, fields_of

_OUR_FIELDS = frozenset((*NewMessage.model_fields, *(each.alias for each in NewMessage.model_fields.values())))
_STATUSES_OF_AN_ITEM = ("completed", "in_progress", "incomplete")
_PLACE_FIELDS = ("parentId", "systemIds")
"""These say where a message's first turn belongs."""


@dataclass
class History:
    turns: list[Turn] = field(default_factory=list)
    sources: list[int] = field(default_factory=list)
    """For each turn, the index of the message that began it."""
    last_turns: list[int] = field(default_factory=list)
    """For each message, the index of its last turn. One that made no turn, such as reasoning, has the next."""
    flaws: list[Flaw] = field(default_factory=list)
    _next_place: Turn = field(default_factory=dict)

    @property
    def next_path(self) -> str:
        return f"messages[{len(self.last_turns)}]"

    def add(self, message: Fields) -> None:
        is_item = openai_responses.is_item(message)
        if is_item:
            turns = openai_responses.as_turns(message, self.next_path, self.flaws)
        else:
            turns = self._turns_of_message(message)
        for name in _PLACE_FIELDS:
            if name in message:
                self._next_place[name] = message[name]
        if is_item and turns and self._continues_step(turns[0]):
            step = self.turns[-1]
            step["toolCalls"] = [*step.get("toolCalls", ()), *turns[0]["toolCalls"]]
            self.last_turns.append(len(self.turns) - 1)
        else:
            self.add_turns(turns)

    def add_turns(self, turns: list[Turn]) -> None:
        """Add one message that is converted already."""
        if not turns:
            self.last_turns.append(len(self.turns))
            return
        for name in self._next_place:
            turns[-1].pop(name, None)
        turns[0] |= self._next_place
        self._next_place = {}
        self.sources += [len(self.last_turns)] * len(turns)
        self.turns += turns
        self.last_turns.append(len(self.turns) - 1)

    def turn_of_each_message(self) -> list[int]:
        """As `last_turns`, but a message at the end that made no turn has the last."""
        return [min(index, len(self.turns) - 1) for index in self.last_turns]

    def _turns_of_message(self, message: Fields) -> list[Turn]:
        if message.get("type") == "message":
            # A provider's response also has fields such as `usage` and `stop_reason`, and each version adds some.
            message = {name: value for name, value in message.items() if name in _OUR_FIELDS}
        if message.get("status") in _STATUSES_OF_AN_ITEM:
            message = {name: value for name, value in message.items() if name != "status"}
        content = message.get("content")
        if isinstance(content, list | tuple):
            # Reading an object's fields is most of the work in a host's thread, so each part is read only once.
            message = {**message, "content": [fields_of(part) for part in content[: LIST_ITEMS + 1]]}
        if anthropic.has_tool_blocks(message):
            return anthropic.as_turns(message, self.next_path, self.flaws)
        return [openai_chat.as_turn(message, self.next_path, self.flaws)]

    def _continues_step(self, turn: Turn) -> bool:
        """The Responses API lists the text and each call of one step as separate items."""
        if "toolCalls" not in turn or not self.turns or self._next_place:
            return False
        step = self.turns[-1]
        is_answer = step.get("role") == "assistant" and "tool_calls" not in step
        return is_answer and isinstance(step.get("toolCalls", []), list)
