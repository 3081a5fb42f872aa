import pytest

from tests.compatibility.recordings import unpack_folder
from thumbtally_cli.local.stack import LocalStack


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """Today's stack on the release's folder, shared by tests that leave its tenants as they are."""
    with LocalStack(unpack_folder(tmp_path_factory.mktemp("released"))) as stack:
        stack.settle()
        yield stack
