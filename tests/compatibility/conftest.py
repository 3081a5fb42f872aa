from contextlib import contextmanager

import pytest

from tests.compatibility.recordings import STORED_RECEIVER, clock_set_to, unpack_folder
from tests.support.tenants import without_index_lag
from thumbtally_cli.local.stack import LocalStack


@pytest.fixture(scope="session")
def open_release(tmp_path_factory):
    """Opens a fresh copy of a release's folder as `serve` does, on the day of its last write."""

    @contextmanager
    def opened(release, receiver_url=STORED_RECEIVER):
        folder = unpack_folder(tmp_path_factory.mktemp(f"release{release}"), release, receiver_url)
        with clock_set_to(), LocalStack(folder) as stack:
            without_index_lag(stack)
            stack.settle()
            yield stack

    return opened
