"""Copies the examples of release 2's README and docs, and the names of its Python client, into `docs.json`."""

import json
import lzma
import re
import sys
from pathlib import Path

from tests.compatibility.recordings import recording_path
from thumbtally import client

CHECKOUT = Path(sys.argv[1])


def examples_of(page):
    blocks = re.findall(r"^```(sh|console|python|csv)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [{"language": language, "code": code} for language, code in blocks]


def documented_calls():
    """Each call in the first column of the tables of docs/python.md, with its class and its arguments as printed."""
    recorder_part, _, client_part = (CHECKOUT / "docs/python.md").read_text("utf-8").partition("## The client")
    calls = []
    for owner, part in (("Recorder", recorder_part), ("Client", client_part)):
        first_cells = " ".join(re.findall(r"^\| (`.*?) \|", part, re.MULTILINE))
        for name, arguments in re.findall(r"`([\w.]+)\((.*?)\)`", first_cells):
            qualified = name.replace("answer.", "RecordedAnswer.") if "." in name else f"{owner}.{name}"
            calls.append([qualified.replace("Recorder.Recorder", "Recorder.__init__"), arguments])
    return [*calls, ["Client.__init__", "url, key, retries=4, timeout=35"]]


def main():
    assert Path(client.__file__).is_relative_to(CHECKOUT), "This is not the release's code."
    pages = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
    examples = {page.name: examples_of(page) for page in pages if examples_of(page)}
    fields = {name: list(getattr(getattr(client, name), "model_fields", ())) for name in client.__all__}
    document = {"examples": examples, "calls": documented_calls(), "fields": fields}
    recording_path("docs.json", 2).write_bytes(lzma.compress(json.dumps(document, indent=1).encode()))


main()
