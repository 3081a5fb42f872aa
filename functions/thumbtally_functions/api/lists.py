"""The native API's pages of messages, records, answers and types."""

from collections.abc import Iterator
from itertools import islice

from pydantic.alias_generators import to_camel

from thumbtally.errors import InvalidInput
from thumbtally.http.paging import place_in, read_cursor, sequence_in, take_page, write_cursor
from thumbtally.model.analytics import TimePosition
from thumbtally.model.feedback_types import FeedbackType
from thumbtally.model.identity import random_id
from thumbtally.model.limits import PAGE
from thumbtally.model.messages import Message
from thumbtally.model.permissions import Caller
from thumbtally.querying.answer_list import AnswerList
from thumbtally.querying.listing import time_position_of
from thumbtally.querying.search import search
from thumbtally.reports.answer_counts import answers_filter
from thumbtally.wiring import Services
from thumbtally_functions.api import wire
from thumbtally_functions.api.messages_wire import AnswerPage, MessageJson, MessagePage, answer_json, message_json
from thumbtally_functions.api.queries import AnswersQuery, ListQuery, MessagesQuery, PageQuery

_MESSAGES_IN_A_PAGE = 1000


def message_page(services: Services, tenant: str, conversation_id: str, query: MessagesQuery) -> MessagePage:
    messages, tools = services.conversations.messages(tenant, conversation_id, sequence_in("cursor", query.cursor))
    feedback = services.queries.feedback_by_message(tenant, conversation_id) if query.include else None

    def row(message: Message) -> MessageJson:
        if feedback is None:
            return message_json(message)
        return {**message_json(message), "feedback": [record.as_json() for record in feedback.get(message.id, ())]}

    page, last = take_page(((message.sequence, row(message)) for message in messages), _MESSAGES_IN_A_PAGE)
    return {
        "messages": page,
        "tools": tools.definitions if tools else None,
        "nextCursor": write_cursor(last) if last else None,
    }


def feedback_page(services: Services, tenant: str, query: ListQuery) -> wire.FeedbackPage:
    filters, before, enough = query.filters(), place_in("cursor", query.cursor), query.limit + 1
    listing = services.queries.listing(tenant)
    if query.q is None:
        found, stopped_at = list(islice(listing.newest(filters, before, enough), enough)), None
    else:
        found, stopped_at = search(listing, filters, query.q, before, enough)
    records = found[:enough]

    def rows() -> Iterator[tuple[TimePosition, wire.RecordJson]]:
        texts = services.conversations.exchanges(tenant, records) if query.include else None
        for number, record in enumerate(records):
            yield time_position_of(record), record.as_json() | (texts[number]._asdict() if texts else {})

    page, last = take_page(rows(), query.limit)
    last = last or stopped_at
    return {"feedback": page, "nextCursor": write_cursor(*last) if last else None}


def answer_page(services: Services, tenant: str, query: AnswersQuery) -> AnswerPage:
    listing = services.queries.listing(tenant)
    filters, uncounted = answers_filter(listing.engine, query.filters())
    if uncounted:
        raise InvalidInput(to_camel(min(uncounted)), "cannot narrow answers; try modelId, entityName, tag, from or to")
    answers = AnswerList(listing, filters)
    if query.sample:
        seed = query.seed or random_id()
        drawn = [answer_json(each.conversation_id, each.message) for each in answers.sample(query.sample, seed)]
        return {"answers": drawn, "nextCursor": None, "seed": seed}
    newest = answers.newest(place_in("cursor", query.cursor), query.limit + 1)
    page, last = take_page(
        ((each.place, answer_json(each.conversation_id, each.message)) for each in newest), query.limit
    )
    return {"answers": page, "nextCursor": write_cursor(*last) if last else None}


def type_page(services: Services, caller: Caller, query: PageQuery) -> wire.TypePage:
    after = read_cursor("cursor", query.cursor, str)[0] if query.cursor else None
    defined = services.types.with_definitions(caller)
    undefined = (name for name in services.types.seen(caller, after) if all(name != each.name for each in defined))
    page, last = take_page(((name, wire.type_json(FeedbackType(name))) for name in undefined), PAGE)
    first = [] if after else list(map(wire.type_json, defined))
    return {"types": [*first, *page], "nextCursor": write_cursor(last) if last else None}
