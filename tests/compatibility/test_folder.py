"""A `--data` folder of release 3302945 opens whole, with its keys, tokens and exports."""

import csv
import io
import json
from types import SimpleNamespace

import pytest

from tests.compatibility.recordings import KEYS, losses, read_json, read_text, replay, unpack_folder
from tests.support.chats import Chat, answer, user
from tests.support.command import run
from tests.support.tenants import MASTRA, Tenant, ok
from tests.support.wsgi import http_client
from thumbtally_cli.local.server import listen, serving
from thumbtally_cli.local.stack import LocalStack


@pytest.fixture(scope="module")
def command(released):
    with serving(released.app, listen("127.0.0.1", 0)) as url:

        def succeed(*arguments, key=KEYS["acme"]):
            outcome = run(*arguments, "--url", url, "--key", key)
            assert outcome.status == 0, outcome.err
            return outcome.out

        yield succeed


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("recording", ["reads", "credentials"])
def test_it_is_answered_as_the_release_answered(released, recording):
    assert replay(read_json(recording), http_client(released.app), released.settle) == []


def test_a_delta_cursor_ends_and_is_not_misread(released):
    query = {"mode": "delta", "after": read_json("known")["deltaCursor"]}
    assert http_client(released.app, {"X-API-Key": KEYS["acme"]}).get(MASTRA, params=query).status_code == 410


@pytest.mark.parametrize("layout", ["csv", "jsonl", "kto", "dpo"])
def test_an_export_has_all_that_the_release_wrote(command, layout):
    def rows(text):
        return list(csv.DictReader(io.StringIO(text, newline=""))) if layout == "csv" else lines(text)

    assert list(losses(rows(read_text(f"export.{layout}")), rows(command("export", "--format", layout)))) == []


@pytest.mark.parametrize("layout", ["csv", "jsonl"])
def test_an_export_of_the_release_imports_whole(released, command, tmp_path, layout):
    file, fresh = tmp_path / f"export.{layout}", Tenant(released)
    file.write_bytes(read_text(f"export.{layout}").encode())
    rows = lines(read_text("export.jsonl"))

    assert command("import", file, key=fresh.key).startswith(f"{len(rows)} imported, 0 unchanged, 0 skipped")
    fresh.settle()
    assert list(losses(rows, lines(command("export", "--format", "jsonl", key=fresh.key)))) == []
    assert command("import", file).startswith(f"0 imported, {len(rows)} unchanged, 0 skipped")


def test_writes_build_on_what_it_stored(tmp_path):
    with LocalStack(unpack_folder(tmp_path)) as stack:
        assert replay(read_json("writes"), http_client(stack.app), stack.settle) == []
    verified = run("verify", "--data", tmp_path)
    assert verified.status == 0, verified.out + verified.err


def test_a_history_without_ids_finds_its_messages_and_the_erased_one_stays_erased(tmp_path):
    with LocalStack(unpack_folder(tmp_path)) as stack:
        stack.settle()
        chat = Chat(SimpleNamespace(http=http_client(stack.app, {"X-API-Key": KEYS["acme"]})))
        before = chat.page()
        ids = chat.send(user("A question"), answer("Eine Antwort 🐢"), user("More"), user("Erin's secret"))
        assert (ids[:2], ids[3], chat.page()) == (["m1-prompt", "m2"], "by-erin", before)

        ok(chat.patch("m1-prompt", content="Redacted"))
        assert chat.send(user("A question"), answer("An answer")) == ["m1-prompt", "m1"]
