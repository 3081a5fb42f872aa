"""An export fetches its next page while it writes the last."""

from itertools import count
from threading import Event
from types import SimpleNamespace

import pytest

from thumbtally_cli.exporting.read_ahead import read_ahead


def record(number, text=None):
    return SimpleNamespace(number=number, prompt=text, completion=None)


@pytest.mark.parametrize("total", [0, 1, 100, 250])
def test_every_record_comes_once_and_in_order(total):
    assert [each.number for each in read_ahead(map(record, range(total)))] == list(range(total))


def test_an_error_comes_after_the_records_before_it():
    def failing():
        yield from map(record, range(150))
        raise OSError("gone")

    ahead = read_ahead(failing())
    assert [next(ahead).number for _ in range(150)] == list(range(150))
    with pytest.raises(OSError, match="gone"):
        next(ahead)


@pytest.mark.parametrize(("text", "in_a_part"), [(None, 100), ("x" * 1_500_000, 3)], ids=["short", "long"])
def test_one_part_is_fetched_ahead(text, in_a_part):
    fetched, is_ahead = [], Event()

    def endless():
        for number in count():
            fetched.append(number)
            if len(fetched) == 2 * in_a_part:
                is_ahead.set()
            yield record(number, text)

    assert next(read_ahead(endless())).number == 0
    assert is_ahead.wait(60)
    assert len(fetched) == 2 * in_a_part
