"""Makes a method of `Client` or of `AsyncClient` from a function that only describes its requests."""

import functools
import inspect
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from typing import Any, Concatenate, ParamSpec, TypeVar

from thumbtally.client.calls import Call, Listing, Steps, T
from thumbtally.client.connection import AsyncConnection, Connection

P = ParamSpec("P")
Method = TypeVar("Method", bound=Callable[..., Any])


class Connected:
    _connection: Connection


class AsyncConnected:
    _connection: AsyncConnection


def blocking(steps: Callable[P, Steps[T]]) -> Callable[Concatenate[Connected, P], T]:
    def method(self: Connected, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._connection.run(steps(*args, **kwargs))

    return _named_as(steps, method)


def awaited(steps: Callable[P, Steps[T]]) -> Callable[Concatenate[AsyncConnected, P], Coroutine[Any, Any, T]]:
    async def method(self: AsyncConnected, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._connection.run(steps(*args, **kwargs))

    return _named_as(steps, method)


def iterated(listing: Callable[P, Listing[T]]) -> Callable[Concatenate[Connected, P], Iterator[T]]:
    def method(self: Connected, /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        pages = listing(*args, **kwargs)
        call: Call[Any] | None = pages.first
        while call:
            page = self._connection.send(call)
            yield from pages.items(page)
            call = call.after(page)

    return _named_as(listing, method)


def async_iterated(listing: Callable[P, Listing[T]]) -> Callable[Concatenate[AsyncConnected, P], AsyncIterator[T]]:
    async def method(self: AsyncConnected, /, *args: P.args, **kwargs: P.kwargs) -> AsyncIterator[T]:
        pages = listing(*args, **kwargs)
        call: Call[Any] | None = pages.first
        while call:
            page = await self._connection.send(call)
            for item in pages.items(page):
                yield item
            call = call.after(page)

    return _named_as(listing, method)


def _named_as(function: Callable[..., Any], method: Method) -> Method:
    """Give the method the function's name, text and arguments, so that `help`, editors and mocks see them."""
    functools.update_wrapper(method, function, assigned=("__name__", "__qualname__", "__doc__"))
    self_parameter = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    parameters = inspect.signature(function).parameters.values()
    vars(method)["__signature__"] = inspect.Signature([self_parameter, *parameters])
    return method
