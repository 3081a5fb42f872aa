"""The recipes' files as the docs print them, with `thumbtally serve` and a scripted model behind them."""

import json
import os
import re
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.docs import examples
from tests.support.relay import relay_to
from tests.support.scripted_models import ScriptedModel, serving_model
from tests.support.serve import served
from tests.support.tools import missing
from tests.support.waiting import eventually
from tests.typescript.node_app import install, pack
from thumbtally.client import ApiError, Client

NODE_MODULES = Path(__file__).with_name("node_modules")


@pytest.fixture(scope="session")
def server():
    with served() as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    with Client(server.url, server.key) as connected:
        yield connected


@pytest.fixture(scope="session")
def relay(server):
    with relay_to(server.url) as running:
        yield running


@pytest.fixture(autouse=True)
def _up_again(relay):
    relay.down, relay.refused = False, 0


@pytest.fixture(scope="session")
def environment(server, relay):
    with serving_model(ScriptedModel) as model:
        yield {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")} | {
            "THUMBTALLY_URL": relay.url,
            "THUMBTALLY_KEY": server.key,
            **model.environment,
            "MASTRA_TELEMETRY_DISABLED": "1",
            "NEXT_TELEMETRY_DISABLED": "1",
            "NEXT_IGNORE_INCORRECT_LOCKFILE": "1",
        }


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """Each example's first line names its file."""
    folder = tmp_path_factory.mktemp("recipes")
    for example in examples("recipes.md") + examples("recipes.md", "js"):
        file = folder / re.match(r"(?:#|//) (\S+)\n", example)[1]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(example)
    return folder


@pytest.fixture(scope="session")
def node(project, tmp_path_factory):
    """Adds what the recipes leave to their reader, and gives the program."""
    if not NODE_MODULES.is_dir():
        missing("needs `npm ci --prefix tests/docs/recipes`")
    install(pack(tmp_path_factory.mktemp("checkout")), project)
    for package in NODE_MODULES.glob("[!.]*"):
        (project / "node_modules" / package.name).symlink_to(package)
    (project / "package.json").write_text(Path(__file__).with_name("package.json").read_text())
    (project / "lib/app.js").write_text(Path(__file__).with_name("app.js").read_text())
    (project / "jsconfig.json").write_text(json.dumps({"compilerOptions": {"paths": {"@/*": ["./*"]}}}))
    # Turbopack follows no link out of its root, and most packages are links.
    (project / "next.config.js").write_text(f"export default {json.dumps({'turbopack': {'root': project.anchor}})}")
    return NODE_MODULES / ".bin/node"


@pytest.fixture(scope="session")
def hosting(project, environment):
    """Runs a command that takes a port as its last argument, and gives its URL and its process once it answers."""

    @contextmanager
    def host(*command, **variables):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        url = f"http://127.0.0.1:{port}"

        def answers():
            assert process.poll() is None
            with suppress(httpx.TransportError):
                return httpx.get(url, trust_env=False)

        with subprocess.Popen([*command, str(port)], cwd=project, env=environment | variables) as process:
            try:
                eventually(answers, 180)
                yield url, process
            finally:
                process.kill()

    return host


@pytest.fixture
def erase(client):
    def whole(user):
        erasure = client.erase(user)
        eventually(lambda: client.get_erasure_status(erasure) == "done")

    return whole


@pytest.fixture
def stored(client):
    """A conversation's messages, once the one with this id has its text."""

    def when_whole(conversation, message):
        def read():
            with suppress(ApiError):
                messages = list(client.iter_messages(conversation))
                return any(one.id == message and one.content for one in messages) and messages

        return eventually(read)

    return when_whole
