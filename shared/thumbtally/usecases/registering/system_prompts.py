"""Works out which system prompts each new turn of a request was given.

Usually they are the turn's system ancestors. But a host may send other ones with the same history, and the history is
not stored again. The turn then names them in `system_ids`.
"""

from thumbtally.errors import InvalidInput
from thumbtally.model.messages import Message, NewMessage
from thumbtally.storage.feedback.conversations import ConversationItems
from thumbtally.usecases.registering.tree import MessageTree


class SystemPrompts:
    """Is told of the request's messages in their order.

    While the request only adds to the stored tree, a turn gets what its parent had. Once the request repeats stored
    turns as a history, or names `systemIds`, it has stated its own.
    """

    def __init__(self, items: ConversationItems, tree: MessageTree) -> None:
        self._items = items
        self._tree = tree
        self._stated: list[str] | None = None
        self._last_turn_id: str | None = None
        self._since_last_turn: list[str] = []

    @property
    def are_stated(self) -> bool:
        return self._stated is not None

    def continue_under(self, parent_id: str | None) -> None:
        """The next message names its parent, so those before it in the request do not lead to it."""
        self._stated = None
        self._last_turn_id = parent_id
        self._since_last_turn = []

    def state_those_in_request(self) -> None:
        """The request is a history, so it has no system prompts but those that it holds."""
        self._stated = list(self._since_last_turn)

    def state_those_so_far(self) -> None:
        """A stored turn comes next, and its own system prompts may be others than this request's."""
        if self._stated is None:
            self._stated = [*self._given_under(self._last_turn_id), *self._since_last_turn]

    def state_those_named_by(self, new: NewMessage, field: str) -> None:
        if new.system_ids is None:
            return
        for system_id in new.system_ids:
            info = self._items.known_info(system_id)
            if info is None or info.role != "system":
                raise InvalidInput(field, "must be the ids of this conversation's system messages")
        self._stated = list(new.system_ids)

    def passed(self, message: Message) -> None:
        if message.role != "system":
            self._last_turn_id = message.id
            self._since_last_turn = []
            return
        self._since_last_turn.append(message.id)
        if self._stated is not None:
            self._stated.append(message.id)

    def system_ids_under(self, parent_id: str | None) -> tuple[str, ...] | None:
        """The `system_ids` of the next turn, which has this parent."""
        if self._stated is None:
            return self._inherited(parent_id)
        stated = tuple(self._stated)
        if stated == self._tree.system_ancestors(parent_id):
            return None
        return stated

    def _given_under(self, parent_id: str | None) -> tuple[str, ...]:
        inherited = self._inherited(parent_id)
        if inherited is None:
            return self._tree.system_ancestors(parent_id)
        return inherited

    def _inherited(self, parent_id: str | None) -> tuple[str, ...] | None:
        """Those of the turn before, and the system prompts since. None if that turn's are its ancestors."""
        since: list[str] = []
        while parent_id is not None:
            parent = self._items.known_info(parent_id)
            if parent is None:
                break
            if parent.role != "system":
                if parent.system_ids is None:
                    break
                return (*parent.system_ids, *reversed(since))
            since.append(parent.id)
            parent_id = parent.parent_id
        return None
