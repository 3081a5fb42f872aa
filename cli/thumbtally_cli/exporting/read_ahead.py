"""Fetches the next records in a thread while the last ones are written, so that command and server work at once."""

from collections.abc import Iterator
from concurrent.futures import Future
from threading import Thread
from typing import NamedTuple

from thumbtally.client import Record
from thumbtally.model.limits import PAGE

# A chunk ends early once its prompts and answers are this long, so that long texts do not fill the memory.
_MOST_CHARACTERS_IN_A_CHUNK = 4_000_000


class _Chunk(NamedTuple):
    records: list[Record]
    error: BaseException | None
    """What was raised after these records were fetched, if anything was."""


def read_ahead(records: Iterator[Record]) -> Iterator[Record]:
    """Yield the same records. If fetching fails, the error is raised after the records that came before it."""
    next_chunk = _start_fetching(records)
    while True:
        chunk = next_chunk.result()
        if chunk.error:
            yield from chunk.records
            raise chunk.error
        if not chunk.records:
            return
        next_chunk = _start_fetching(records)
        yield from chunk.records


def _start_fetching(records: Iterator[Record]) -> Future[_Chunk]:
    future: Future[_Chunk] = Future()
    # This is a daemon thread, since an executor's thread would keep Ctrl-C waiting for a server that does not answer.
    thread = Thread(target=lambda: future.set_result(_fetch_chunk(records)), daemon=True)
    thread.start()
    return future


def _fetch_chunk(records: Iterator[Record]) -> _Chunk:
    fetched = []
    characters = 0
    try:
        for record in records:
            fetched.append(record)
            characters += len(record.prompt or "") + len(record.completion or "")
            if len(fetched) == PAGE or characters > _MOST_CHARACTERS_IN_A_CHUNK:
                break
    except BaseException as error:
        # Every error must reach the main thread, which would otherwise wait for ever.
        return _Chunk(fetched, error)
    return _Chunk(fetched, None)
