"""From a message's key back to the id of its conversation, of which the key holds only a digest."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from thumbtally.model.identity import placeholder_conversation_id
from thumbtally.model.messages import PlacedMessage
from thumbtally.model.stored import StoredRecord
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import ConversationKeys
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.table import Table

_MOST_VOTES_TRIED = 5


def conversation_ids(table: Table, messages: Mapping[ItemKey[Any], PlacedMessage]) -> dict[ItemKey[Any], str]:
    """The id for each message's key. Those of deleted conversations are left out."""
    by_conversation = {feedback_keys.conversation_of(key): message for key, message in messages.items()}
    headers = table.get_many(keys.header for keys in by_conversation)
    live = {keys: header for keys in by_conversation if (header := headers.get(keys.header)) and not header.deleted}
    ids = {keys: header.id for keys, header in live.items() if header.id}
    # Before format 3 a header did not hold the id, but a trace's link or a vote may.
    unknown = {keys: keys.trace_link(by_conversation[keys]) for keys in live if keys not in ids}
    links = table.get_many(filter(None, unknown.values()))
    for keys, link in unknown.items():
        ids[keys] = links[link].conversation_id if link in links else _from_a_vote(table, keys)
    return {key: ids[keys] for key in messages if (keys := feedback_keys.conversation_of(key)) in ids}


def _from_a_vote(table: Table, keys: ConversationKeys) -> str:
    items = islice(table.query(keys.pk, prefix=feedback_keys.VOTE, expect=_MOST_VOTES_TRIED), _MOST_VOTES_TRIED)
    votes: Iterable[object] = map(table.decode, items)
    ids = (vote.record.conversation_id for vote in votes if isinstance(vote, StoredRecord))
    return next(filter(None, ids), placeholder_conversation_id(keys.digest))
