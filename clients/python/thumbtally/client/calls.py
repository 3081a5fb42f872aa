"""Describes a request to the API, apart from how it is sent.

Each method is written once, as a generator that yields its requests and is sent their responses. `Client` and
`AsyncClient` run the same generators, and differ only in how they wait.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from thumbtally.client.wire import Fields, Query
from thumbtally.schemas.base import Page, Response

R = TypeVar("R", bound=Response)
T = TypeVar("T")


@dataclass(frozen=True)
class Call(Generic[R]):
    response_model: type[R]
    method: str
    path: str
    body: Fields | None = None
    query: Query = field(default_factory=dict)
    rater: str | None = None

    def send(self) -> "Steps[R]":
        response: R = yield self
        return response

    def after(self, page: Page) -> Self | None:
        """The call for the next page, or None if this page is the last."""
        if not page.next_cursor:
            return None
        if self.body is not None:
            return replace(self, body={**self.body, "cursor": page.next_cursor})
        return replace(self, query={**self.query, "cursor": page.next_cursor})


Steps = Generator[Call[Any], Any, T]
"""A method's requests, and at the end its result."""


@dataclass(frozen=True)
class Listing(Generic[T]):
    """A list that is read a page at a time, as far as the caller iterates."""

    first: Call[Any]
    items: Callable[[Any], Sequence[T]]
    """Takes the items out of a page."""
