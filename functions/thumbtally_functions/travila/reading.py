"""Travila's routes that list."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Literal

from pydantic import Field

from thumbtally.http.api import Api
from thumbtally.http.paging import place_in, sequence_in, take_page, write_cursor
from thumbtally.model.analytics import TimePosition
from thumbtally.model.limits import PAGE, Name, PathId
from thumbtally.model.permissions import Caller, Scope
from thumbtally.model.records import USER_SOURCE, Record
from thumbtally.querying.filters import Filter
from thumbtally.querying.listing import time_position_of
from thumbtally.wiring import Services
from thumbtally_functions.travila import protojson, wire
from thumbtally_functions.travila.protojson import Integer, Request

api = Api(wire.render_error, accept_snake_case=True)


class ListScores(Request):
    conversation_key: PathId | None = None
    profile_id: Name | None = None
    source: Literal["SCORE_SOURCE_UNSPECIFIED", "SCORE_SOURCE_USER", "SCORE_SOURCE_REVIEWER"] | None = None
    page_size: Annotated[Integer, Field(ge=0)] = 0
    page_token: str = ""

    @property
    def limit(self) -> int:
        return min(self.page_size or 50, PAGE)

    def as_filter(self) -> Filter:
        filters = Filter().where("feedback_type", *wire.KINDS)
        if self.conversation_key:
            filters = filters.where("conversation_id", self.conversation_key)
        if self.profile_id:
            filters = filters.where("entity_name", self.profile_id)
        if self.source == "SCORE_SOURCE_USER":
            return filters.where("feedback_source", USER_SOURCE)
        return filters.where_not("feedback_source", USER_SOURCE) if self.source == "SCORE_SOURCE_REVIEWER" else filters


@api.route("POST", "/api/v1/llm/conversation-state", Scope.FEEDBACK_WRITE)
def conversation_state(services: Services, caller: Caller, body: wire.ConversationState) -> wire.Json:
    after = sequence_in("pageToken", body.page_token)
    messages, selections = services.conversations.as_member(caller, body.conversation_key, after)
    by_message: dict[str | None, list[Record]] = defaultdict(list)
    for record in selections:
        by_message[record.message_id].append(record)
    rows = ((message.sequence, wire.message_json(message, by_message[message.id])) for message in messages)
    page, last = take_page(rows, sys.maxsize)
    return protojson.message(messageHistory=page, nextPageToken=last and write_cursor(last))


@api.route("POST", "/api/v1/evals/list-scores", Scope.OBSERVABILITY_READ)
def list_scores(services: Services, caller: Caller, body: ListScores) -> wire.Json:
    before = place_in("pageToken", body.page_token)
    records = services.queries.listing(caller.tenant).newest(body.as_filter(), before, body.limit + 1)

    def rows() -> Iterator[tuple[TimePosition, wire.Json]]:
        while chunk := list(islice(records, body.limit + 1)):
            for record, message in zip(chunk, services.conversations.rated_messages(caller.tenant, chunk), strict=True):
                if message:
                    yield time_position_of(record), wire.score_json(record, message)

    page, last = take_page(rows(), body.limit)
    return protojson.message(scores=page, nextPageToken=last and write_cursor(*last))
