"""Which messages of a conversation follow from which, and which system prompts each answer was given."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from thumbtally.model.messages import REPLY_ROLES, MessageInfo


class MessageOutline:
    """A conversation's messages without their text. Each method takes time in proportion to their number."""

    def __init__(self, infos: Sequence[MessageInfo]) -> None:
        self._by_id = {info.id: info for info in infos}
        self._children: defaultdict[str | None, list[MessageInfo]] = defaultdict(list)
        for info in infos:
            self._children[info.parent_id].append(info)

    def replies_to(self, messages: Sequence[MessageInfo]) -> list[MessageInfo]:
        """The replies to the user turns among these, up to the next user turn, and the results of their tool calls."""
        replies = self._replies_below(info.id for info in messages if info.role == "user")
        for info in messages:
            if info.role == "assistant":
                replies += self._replies_below([info.id], roles=("tool",))
        return replies

    def inferred_readers(self) -> dict[str, str]:
        """For each reply to a prompt that has a `userId`, that id. Before format 4 it was not stored with the reply."""
        readers: dict[str, str] = {}
        for prompt in self._by_id.values():
            if prompt.role == "user" and prompt.user_id:
                readers |= {reply.id: prompt.user_id for reply in self._replies_below([prompt.id])}
        return readers

    def ids_without_prompt(self) -> set[str]:
        return {info.id for info in self._replies_below([None])}

    def system_prompts_only_for(self, turn_ids: set[str]) -> set[str]:
        """Those that the turns were given, unless another named reader's turn was given them too."""
        takers = self._turns_given_system_prompts()
        theirs = [info for info in takers if info.id in turn_ids]
        inferred = self.inferred_readers()
        named = [info for info in takers if (info.user_id or info.id in inferred) and not info.erased]
        others = [info for info in named if info.id not in turn_ids]
        return self._system_prompts_of(theirs) - self._system_prompts_of(others)

    def unused_system_prompts(self) -> set[str]:
        """Those that no turn was given, as when a request was repeated with another one."""
        every = {info.id for info in self._by_id.values() if info.role == "system"}
        return every - self._system_prompts_of(self._turns_given_system_prompts())

    def _turns_given_system_prompts(self) -> list[MessageInfo]:
        """The answers, and the turns that still wait for one."""
        takers = []
        for info in self._by_id.values():
            is_waiting = info.role != "system" and not self._is_followed_by_a_turn(info)
            if info.role == "assistant" or is_waiting:
                takers.append(info)
        return takers

    def _is_followed_by_a_turn(self, info: MessageInfo) -> bool:
        below = list(self._children[info.id])
        while below:
            child = below.pop()
            if child.role != "system":
                return True
            below += self._children[child.id]
        return False

    def _system_prompts_of(self, turns: Iterable[MessageInfo]) -> set[str]:
        system_ids: set[str] = set()
        visited_ids: set[str] = set()
        for turn in turns:
            if turn.system_ids is not None:
                system_ids.update(turn.system_ids)
                continue
            ancestor_id = turn.parent_id
            while ancestor_id in self._by_id and ancestor_id not in visited_ids:
                ancestor = self._by_id[ancestor_id]
                visited_ids.add(ancestor.id)
                if ancestor.role == "system":
                    system_ids.add(ancestor.id)
                ancestor_id = ancestor.parent_id
        return system_ids

    def _replies_below(self, parent_ids: Iterable[str | None], roles: Sequence[str] = REPLY_ROLES) -> list[MessageInfo]:
        replies = []
        to_visit = list(dict.fromkeys(parent_ids))
        while to_visit:
            for child in self._children[to_visit.pop()]:
                if child.role in roles:
                    replies.append(child)
                if child.role in roles or child.role == "system":
                    to_visit.append(child.id)
        return replies
