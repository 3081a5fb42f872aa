"""Makes a release's generated files with that release's own code. ../README.md says how to run it."""

import importlib
import json
import lzma
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.compatibility import recordings
from tests.compatibility.recordings import KEYS, RECORDED_AT, STORED_RECEIVER, VARIES, clock_set_to
from tests.support.command import run
from tests.support.wsgi import http_client
from thumbtally_cli.commands.serve import printed_key
from thumbtally_cli.local.database import FORMAT_VERSION
from thumbtally_cli.local.server import listen, serving
from thumbtally_cli.local.stack import LocalStack

RELEASE = int(sys.argv[1])
FORMAT_OF_RELEASE = {1: 1, 2: 3}
EXPORT_FORMATS = {1: ["csv", "jsonl", "kto", "dpo"], 2: ["csv", "jsonl", "parquet", "sft", "kto", "dpo", "promptfoo"]}
FREE_TO_CHANGE = {"error", "message", "reading", "nextCursor", "deltaCursor", "nextPageToken"}
FILLED_AT = "2026-08-06T12:10:00Z"
RECORDED_AGAIN_AT = "2026-08-06T12:35:00Z"

filling = importlib.import_module(f"tests.compatibility.making.filling_{RELEASE}")
questions = importlib.import_module(f"tests.compatibility.making.questions_{RELEASE}")


def save(name, content):
    recordings.recording_path(name, RELEASE).write_bytes(lzma.compress(content))


def save_json(name, value):
    save(f"{name}.json", json.dumps(value, indent=1).encode())


def make_folder():
    with ExitStack() as opened:
        opened.enter_context(clock_set_to(FILLED_AT))
        folder = opened.enter_context(tempfile.TemporaryDirectory())
        stack = opened.enter_context(LocalStack(Path(folder)))
        opened.enter_context(stack.paused())
        known = filling.fill(stack) | {"printedKey": printed_key(stack, "default")}
        filling.check_kinds(stack)
        with stack.database.transaction() as sql:
            dump = "\n".join([f"PRAGMA user_version = {FORMAT_VERSION};", *sql.iterdump()])
    dump = dump.replace(known.pop("receiverUrl", STORED_RECEIVER), STORED_RECEIVER)
    save("folder.sql", dump.encode())
    return known


@contextmanager
def opened_folder(instant=RECORDED_AT):
    with (
        clock_set_to(instant),
        tempfile.TemporaryDirectory() as folder,
        LocalStack(recordings.unpack_folder(Path(folder), RELEASE)) as stack,
    ):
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


def marked(first, second, name=None):
    """The first of two runs, with a mark on whatever the second did not repeat."""
    if isinstance(first, dict):
        return {name: marked(value, second[name], name) for name, value in first.items()}
    if isinstance(first, list):
        return [marked(*pair) for pair in zip(first, second, strict=True)]
    assert first == second or isinstance(first, str), f"only ids, times and cursors may vary, and {name} does"
    return {VARIES: first} if first != second or name in FREE_TO_CHANGE else first


def record_exchanges(known):
    runs = []
    for instant in (RECORDED_AT, RECORDED_AGAIN_AT):
        with opened_folder(instant) as stack:
            scripts = (questions.reads, questions.credentials, questions.writes)
            runs.append({script.__name__: ask(stack, script, known) for script in scripts})
    for name, exchanges in runs[0].items():
        pairs = zip(exchanges, runs[1][name], strict=True)
        save_json(name, [first | {"answer": marked(first["answer"], second["answer"])} for first, second in pairs])


def record_exports():
    with (
        opened_folder() as stack,
        serving(stack.app, listen("127.0.0.1", 0)) as url,
        tempfile.TemporaryDirectory() as folder,
    ):
        for layout in EXPORT_FORMATS[RELEASE]:
            file = Path(folder, f"export.{layout}")
            outcome = run("export", "--format", layout, "--output", file, "--url", url, "--key", KEYS["acme"])
            assert file.read_bytes(), outcome.err
            save(file.name, file.read_bytes())


def main():
    assert FORMAT_OF_RELEASE[RELEASE] == FORMAT_VERSION, f"This is not release {RELEASE}'s code."
    known = make_folder()
    save_json("known", known)
    record_exchanges(known)
    record_exports()


main()
