"""`Client` and `AsyncClient`. Their methods are written in `methods`, and listed in `generated_methods`."""

from typing import Self

import httpx

from thumbtally.client.connection import AsyncConnection, Connection, Endpoint
from thumbtally.client.generated_methods import AsyncMethods, Methods
from thumbtally.client.tickets import TicketSigning


class Client(Methods, TicketSigning):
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
        """`url` and `key` default to THUMBTALLY_URL and THUMBTALLY_KEY. `key` can also be a ticket or a user token."""
        endpoint = Endpoint(url, key, timeout, retries)
        self._key = endpoint.key
        self._connection = Connection(endpoint, transport)

    def close(self) -> None:
        self._connection.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncClient(AsyncMethods, TicketSigning):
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
        endpoint = Endpoint(url, key, timeout, retries)
        self._key = endpoint.key
        self._connection = AsyncConnection(endpoint, transport)

    async def close(self) -> None:
        await self._connection.http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()
