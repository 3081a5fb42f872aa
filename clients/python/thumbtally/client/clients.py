"""`Client` and `AsyncClient`, each put together from the native calls and Mastra's."""

import functools
import inspect
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx

from thumbtally.client import keys, mastra, native, notifications, privacy, reviewing
from thumbtally.client.calls import Call, Listing, Steps, T
from thumbtally.client.connection import AsyncConnection, Connection, Endpoint

P = ParamSpec("P")
Method = TypeVar("Method", bound=Callable[..., Any])


def _named_as(function: Callable[..., Any], method: Method) -> Method:
    """Lets `help`, editors and mocks see the function's name, text and arguments on the method."""
    functools.update_wrapper(method, function, assigned=("__name__", "__qualname__", "__doc__"))
    own = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    vars(method)["__signature__"] = inspect.Signature([own, *inspect.signature(function).parameters.values()])
    return method


def _blocking(steps: Callable[P, Steps[T]]) -> Callable[Concatenate["Client", P], T]:
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._connection.run(steps(*args, **kwargs))

    return _named_as(steps, method)


def _awaited(steps: Callable[P, Steps[T]]) -> Callable[Concatenate["AsyncClient", P], Coroutine[Any, Any, T]]:
    async def method(self: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._connection.run(steps(*args, **kwargs))

    return _named_as(steps, method)


def _iterated(listing: Callable[P, Listing[T]]) -> Callable[Concatenate["Client", P], Iterator[T]]:
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        pages = listing(*args, **kwargs)
        call: Call[Any] | None = pages.first
        while call:
            page = self._connection.send(call)
            yield from pages.items(page)
            call = call.after(page)

    return _named_as(listing, method)


def _async_iterated(listing: Callable[P, Listing[T]]) -> Callable[Concatenate["AsyncClient", P], AsyncIterator[T]]:
    async def method(self: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> AsyncIterator[T]:
        pages = listing(*args, **kwargs)
        call: Call[Any] | None = pages.first
        while call:
            page = await self._connection.send(call)
            for item in pages.items(page):
                yield item
            call = call.after(page)

    return _named_as(listing, method)


class Client:
    """One tenant's API. Threads can share a client; close it, or use it in a `with` block."""

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        timeout: float = 35,
        retries: int = 4,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        """`url` and `key` default to THUMBTALLY_URL and THUMBTALLY_KEY. `key` can also be a user token."""
        self._connection = Connection(Endpoint(url, key, timeout, retries), transport)

    def close(self) -> None:
        self._connection.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    health = _blocking(native.health)
    me = _blocking(native.me)
    create_token = _blocking(native.create_token)
    register_messages = _blocking(native.register_messages)
    update_message = _blocking(native.update_message)
    iter_messages = _iterated(native.iter_messages)
    iter_message_pages = _iterated(native.iter_message_pages)
    delete_conversation = _blocking(native.delete_conversation)
    rate = _blocking(native.rate)
    get_history = _blocking(native.get_history)
    withdraw = _blocking(native.withdraw)
    get_selections = _blocking(native.get_selections)
    submit_feedback = _blocking(native.submit_feedback)
    import_feedback = _blocking(native.import_feedback)
    iter_feedback = _iterated(native.iter_feedback)
    get_changes = _blocking(native.get_changes)
    review = _blocking(native.review)
    delete_records = _blocking(native.delete_records)
    define_type = _blocking(native.define_type)
    iter_types = _iterated(native.iter_types)
    analytics = _blocking(native.analytics)
    decide = _blocking(native.decide)
    erase = _blocking(native.erase)
    get_erasure_status = _blocking(native.get_erasure_status)
    get_settings = _blocking(privacy.get_settings)
    save_settings = _blocking(privacy.save_settings)
    start_retention_preview = _blocking(privacy.start_retention_preview)
    get_retention_preview = _blocking(privacy.get_retention_preview)
    iter_personal_data = _iterated(privacy.iter_personal_data)
    get_receipt = _blocking(privacy.get_receipt)

    iter_answers = _iterated(reviewing.iter_answers)
    sample_answers = _blocking(reviewing.sample_answers)
    agreement = _blocking(reviewing.agreement)

    create_key = _blocking(keys.create_key)
    list_keys = _blocking(keys.list_keys)
    revoke_key = _blocking(keys.revoke_key)

    create_webhook = _blocking(notifications.create_webhook)
    list_webhooks = _blocking(notifications.list_webhooks)
    test_webhook = _blocking(notifications.test_webhook)
    delete_webhook = _blocking(notifications.delete_webhook)
    create_alert = _blocking(notifications.create_alert)
    list_alerts = _blocking(notifications.list_alerts)
    preview_alert = _blocking(notifications.preview_alert)
    delete_alert = _blocking(notifications.delete_alert)

    add_feedback = _blocking(mastra.add_feedback)
    create_feedback = _blocking(mastra.create_feedback)
    batch_create_feedback = _blocking(mastra.batch_create_feedback)
    list_feedback = _blocking(mastra.list_feedback)
    delete_feedback = _blocking(mastra.delete_feedback)
    set_review_status = _blocking(mastra.set_review_status)
    get_feedback_aggregate = _blocking(mastra.get_feedback_aggregate)
    get_feedback_breakdown = _blocking(mastra.get_feedback_breakdown)
    get_feedback_time_series = _blocking(mastra.get_feedback_time_series)
    get_feedback_percentiles = _blocking(mastra.get_feedback_percentiles)


class AsyncClient:
    """`Client` for asyncio: await its methods, and read the `iter_` ones with `async for`."""

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        timeout: float = 35,
        retries: int = 4,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._connection = AsyncConnection(Endpoint(url, key, timeout, retries), transport)

    async def close(self) -> None:
        await self._connection.http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    health = _awaited(native.health)
    me = _awaited(native.me)
    create_token = _awaited(native.create_token)
    register_messages = _awaited(native.register_messages)
    update_message = _awaited(native.update_message)
    iter_messages = _async_iterated(native.iter_messages)
    iter_message_pages = _async_iterated(native.iter_message_pages)
    delete_conversation = _awaited(native.delete_conversation)
    rate = _awaited(native.rate)
    get_history = _awaited(native.get_history)
    withdraw = _awaited(native.withdraw)
    get_selections = _awaited(native.get_selections)
    submit_feedback = _awaited(native.submit_feedback)
    import_feedback = _awaited(native.import_feedback)
    iter_feedback = _async_iterated(native.iter_feedback)
    get_changes = _awaited(native.get_changes)
    review = _awaited(native.review)
    delete_records = _awaited(native.delete_records)
    define_type = _awaited(native.define_type)
    iter_types = _async_iterated(native.iter_types)
    analytics = _awaited(native.analytics)
    decide = _awaited(native.decide)
    erase = _awaited(native.erase)
    get_erasure_status = _awaited(native.get_erasure_status)
    get_settings = _awaited(privacy.get_settings)
    save_settings = _awaited(privacy.save_settings)
    start_retention_preview = _awaited(privacy.start_retention_preview)
    get_retention_preview = _awaited(privacy.get_retention_preview)
    iter_personal_data = _async_iterated(privacy.iter_personal_data)
    get_receipt = _awaited(privacy.get_receipt)

    iter_answers = _async_iterated(reviewing.iter_answers)
    sample_answers = _awaited(reviewing.sample_answers)
    agreement = _awaited(reviewing.agreement)

    create_key = _awaited(keys.create_key)
    list_keys = _awaited(keys.list_keys)
    revoke_key = _awaited(keys.revoke_key)

    create_webhook = _awaited(notifications.create_webhook)
    list_webhooks = _awaited(notifications.list_webhooks)
    test_webhook = _awaited(notifications.test_webhook)
    delete_webhook = _awaited(notifications.delete_webhook)
    create_alert = _awaited(notifications.create_alert)
    list_alerts = _awaited(notifications.list_alerts)
    preview_alert = _awaited(notifications.preview_alert)
    delete_alert = _awaited(notifications.delete_alert)

    add_feedback = _awaited(mastra.add_feedback)
    create_feedback = _awaited(mastra.create_feedback)
    batch_create_feedback = _awaited(mastra.batch_create_feedback)
    list_feedback = _awaited(mastra.list_feedback)
    delete_feedback = _awaited(mastra.delete_feedback)
    set_review_status = _awaited(mastra.set_review_status)
    get_feedback_aggregate = _awaited(mastra.get_feedback_aggregate)
    get_feedback_breakdown = _awaited(mastra.get_feedback_breakdown)
    get_feedback_time_series = _awaited(mastra.get_feedback_time_series)
    get_feedback_percentiles = _awaited(mastra.get_feedback_percentiles)
