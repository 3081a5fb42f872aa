"""The client with none of the server, used from outside the checkout."""

import json
import sys

import pytest

from tests.support.samples import ROOT
from tests.support.serve import served

pytestmark = pytest.mark.slow

HOST = """
import sys
from thumbtally.client import Client, Recorder
recorder = Recorder(*sys.argv[1:])
with recorder.answer("c1", "ann", [{"role": "user", "content": "Hello"}], model_id="small") as answer:
    answer.write("Hi")
assert recorder.flush(60)
print(Client(*sys.argv[1:]).rate("c1", answer.id, 1, rater="ann").model_id)
"""


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_client_alone_records_an_answer_and_casts_a_vote(source, tmp_path, run):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, package = tmp_path / "venv/bin/pip", f"git+{ROOT.as_uri()}#subdirectory=clients/python"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT / "clients/python")
        [package] = tmp_path.glob("*.whl")
    run(pip, "install", "--no-compile", "--constraint", ROOT / "requirements.lock", package)

    installed = {one["name"] for one in json.loads(run(pip, "list", "--format", "json"))}
    assert installed & {"thumbtally-client", "thumbtally", "boto3", "botocore", "moto"} == {"thumbtally-client"}
    with served() as server:
        assert run(pip.with_name("python"), "-I", "-c", HOST, server.url, server.key, cwd=tmp_path) == "small\n"
