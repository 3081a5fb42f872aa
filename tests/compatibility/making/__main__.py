"""Makes the files in `released/` with the code of release 3302945. They are generated, and never edited.

    git worktree add ../released 3302945
    cp -r tests/compatibility ../released/tests/
    (cd ../released && make .venv/ready && .venv/bin/python -m tests.integration.compatibility.making)
    cp ../released/tests/compatibility/released/* tests/compatibility/released/

Run it only to record more of that release, never to make a test pass.
"""

import itertools
import json
import lzma
import re
import subprocess
import tempfile
import zlib
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import httpx

import thumbtally
from tests.compatibility import client_program, recordings
from tests.compatibility.making import filling, questions
from tests.compatibility.recordings import KEYS, RELEASED, VARIES
from tests.compatibility.surface import client_surface, settling_transport
from tests.support.command import run
from tests.support.tenants import Tenant
from tests.support.wsgi import http_client
from thumbtally.storage.feedback import codec as feedback_codec
from thumbtally_cli.commands.serve import printed_key
from thumbtally_cli.local.server import listen, serving
from thumbtally_cli.local.stack import LocalStack

FREE_TO_CHANGE = {"error", "message", "nextCursor", "deltaCursor", "nextPageToken"}
SIXTH_OF_AUGUST_2026 = 1_785_974_400


def save(name, text):
    (RELEASED / f"{name}.xz").write_bytes(lzma.compress(text.encode()))


def save_json(name, value):
    save(f"{name}.json", json.dumps(value, indent=1))


def make_folder():
    seconds = itertools.count(SIXTH_OF_AUGUST_2026)
    with (
        patch("time.time_ns", lambda: next(seconds) * 10**9),
        tempfile.TemporaryDirectory() as folder,
        LocalStack(Path(folder)) as stack,
        stack.paused(),
    ):
        known = filling.fill(stack) | {"printedKey": printed_key(stack, "default")}
        with stack.database.transaction() as sql:
            check_kinds(sql)
            save("folder.sql", "\n".join(["PRAGMA user_version = 1;", *sql.iterdump()]))
    return known


def check_kinds(sql):
    tables = [name for (name,) in sql.execute("SELECT name FROM sqlite_schema WHERE name LIKE 'table:%'")]
    items = [json.loads(item) for table in tables for (item,) in sql.execute(f'SELECT item FROM "{table}"')]
    kinds = {item["kind"]["S"] for item in items if "kind" in item}
    assert kinds == {"record", "selection", "message", *feedback_codec._SMALL}, kinds
    counters = [item for item in items if "records" in item]
    assert any("cells" not in counter and "reasons" not in counter for counter in counters), "none overflowed"
    cells = [json.loads(zlib.decompress(b64decode(each["cells"]["B"]))) for each in counters if "cells" in each]
    assert any(len(tally) > 3 for each in cells for tally in each.values()), "none gave up its histogram"
    assert len(sql.execute("SELECT DISTINCT function FROM stream").fetchall()) == 2, "a stream is empty"


@contextmanager
def opened_folder():
    with tempfile.TemporaryDirectory() as folder, LocalStack(recordings.unpack_folder(Path(folder))) as stack:
        stack.settle()
        yield stack


def written_down(request):
    headers = {name: request.headers[name] for name in ("authorization", "x-on-behalf-of") if name in request.headers}
    return {
        "method": request.method,
        "url": request.url.raw_path.decode(),
        "headers": headers | ({"content-type": "application/json"} if request.content else {}),
        "body": request.content.decode(),
    }


def ask(stack, script, known):
    http, exchanges = http_client(stack.app), []

    def call(method, path, key=KEYS["acme"], rater=None, **more):
        headers = {"Authorization": f"Bearer {key}"} | ({"X-On-Behalf-Of": rater} if rater else {})
        request = written_down(http.build_request(method, path, headers=headers, **more))
        stack.settle()
        exchanges.append({"request": request, "answer": recordings.answer_to(request, http)})
        return exchanges[-1]["answer"]["body"]

    script(call, known)
    return exchanges


def overhear_the_client(stack):
    tenant, exchanges = Tenant(stack, key="sk_of_the_program"), []
    transport = settling_transport(tenant)

    def overhear(request):
        response = transport.handle_request(request)
        answer = {"status": response.status_code, "body": response.json() if response.content else None}
        exchanges.append({"request": written_down(request), "answer": answer})
        return response

    client_program.run(tenant.key, httpx.MockTransport(overhear))
    return exchanges


def marked(first, second, name=None):
    """The first of two runs, with a mark on whatever the second did not repeat."""
    if isinstance(first, dict):
        return {name: marked(value, second[name], name) for name, value in first.items()}
    if isinstance(first, list):
        return [marked(*pair) for pair in zip(first, second, strict=True)]
    assert first == second or isinstance(first, str), "only ids, times and cursors may vary"
    return {VARIES: first} if first != second or name in FREE_TO_CHANGE else first


def record_exchanges(known):
    runs = []
    for _ in range(2):
        with opened_folder() as stack:
            scripts = (questions.reads, questions.credentials, questions.writes)
            runs.append({script.__name__: ask(stack, script, known) for script in scripts})
            runs[-1]["client"] = overhear_the_client(stack)
    for name, exchanges in runs[0].items():
        pairs = zip(exchanges, runs[1][name], strict=True)
        save_json(name, [first | {"answer": marked(first["answer"], second["answer"])} for first, second in pairs])


def record_outputs():
    with opened_folder() as stack, serving(stack.app, listen("127.0.0.1", 0)) as url:
        for layout in ("csv", "jsonl", "kto", "dpo"):
            outcome = run("export", "--format", layout, "--url", url, "--key", KEYS["acme"])
            assert outcome.out, outcome.err
            save(f"export.{layout}", outcome.out)
        save_json("openapi", http_client(stack.app).get("/openapi.json").json())


def flags(command=""):
    """The flags and choices in each command's help."""
    options, _, inner = run(*command.split(), "--help").out.partition("Options:")[2].partition("Commands:")
    found = {command: sorted(set(re.findall(r"(?<= )--?[a-z][\w-]*|[\w-]+(?=\|)|(?<=\|)[\w-]+", options)))}
    for name in re.findall(r"^  (\w+)", inner, re.MULTILINE):
        found |= flags(f"{command} {name}".strip())
    return found


def main():
    source = Path(thumbtally.__file__).parent
    commit = subprocess.check_output(["git", "-C", source, "rev-parse", "HEAD"], text=True)
    assert commit.startswith("3302945"), f"{source} is not the release"
    known = make_folder()
    record_exchanges(known)
    record_outputs()
    save_json("known", known)
    save_json("surface", client_surface() | {"commands": flags()})


main()
