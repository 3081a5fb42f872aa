"""The mark `Text` on a field is the only place that says the field is private."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import pytest
from pydantic import TypeAdapter, ValidationError

from thumbtally.model.limits import Comment, Metadata
from thumbtally.model.messages import Message, MessagePatch, NewMessage
from thumbtally.model.private_text import Text, text_fields
from thumbtally.model.records import ImportRow, Rating, Record

ROOT = Path(__file__).parents[2]
SENTENCES = "Longer than any name or id may be. " * 10
NOT_A_PERSONS_TEXT = {
    "scope",  # The host's instrumentation, such as library versions.
    "skills",  # The host's configuration of its agent.
    "value",  # It can be a number or a category, so `FeedbackContent.without_text` decides for each record.
}


def takes_free_text(field):
    adapter = TypeAdapter(field.rebuild_annotation())
    for given in (SENTENCES, [SENTENCES], {"a": SENTENCES}, {"a": [SENTENCES]}, [{"a": SENTENCES}]):
        try:
            adapter.validate_python(given)
        except ValidationError:
            continue
        return True
    return False


def unmarked_text_fields(model):
    free_text = {name for name, field in model.model_fields.items() if takes_free_text(field)}
    return free_text - set(text_fields(model)) - NOT_A_PERSONS_TEXT


@pytest.mark.parametrize("model", [Rating, ImportRow, Record, NewMessage, MessagePatch, Message])
def test_each_field_that_takes_free_text_is_marked(model):
    assert unmarked_text_fields(model) == set(), "Annotate it with `Text`, from model/private_text.py."


def test_a_field_without_the_mark_is_noticed():
    class Extended(Record):
        note: Comment | None = None
        details: Metadata | None = None
        marked: Annotated[Comment | None, Text] = None

    assert unmarked_text_fields(Extended) == {"note", "details"}


def run_with_new_fields(folder, annotation):
    """Runs `with_a_new_field.py` on a copy of the source, in which records and messages have one more field."""
    source = shutil.copytree(ROOT / "shared/thumbtally", folder / "thumbtally")
    for name, line_before in [
        ("records.py", "    correction: Annotated[Correction | None, Text] = None\n"),
        ("messages.py", "    tool_call_id: Annotated[Name | None, Text] = None\n"),
    ]:
        file = source / "model" / name
        code = file.read_text()
        assert code.count(line_before) == 1
        file.write_text(code.replace(line_before, f"{line_before}    aside: {annotation} = None\n"))
    command = [sys.executable, "-m", "tests.privacy.with_a_new_field"]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def test_a_new_field_that_is_marked_stays_private(tmp_path):
    assert run_with_new_fields(tmp_path, "Annotated[str | None, Text]") == []


@pytest.mark.slow
def test_the_same_field_without_the_mark_is_found_in_each_place(tmp_path):
    assert run_with_new_fields(tmp_path, "str | None") == [
        "in a webhook without text",
        "in the analytics",
        "after an erasure",
        "after retention",
    ]
