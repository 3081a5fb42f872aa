"""The Python client has each name that release 2's docs show, less those that the changelog names."""

import inspect
from operator import attrgetter

import pytest

from tests.compatibility.recordings import read_json
from tests.compatibility.removed import EXEMPTIONS, REMOVED_CLIENT_NAMES, SOURCE_ALIAS
from tests.support.docs import DOCS
from thumbtally import client

DOCUMENTED = read_json("docs", 2)
CALLS = [(name, arguments) for name, arguments in DOCUMENTED["calls"] if name not in REMOVED_CLIENT_NAMES]
CALLS += [(f"Async{name}", arguments) for name, arguments in CALLS if name.startswith("Client.")]


@pytest.mark.parametrize("exemption", EXEMPTIONS)
def test_the_changelog_names_each_exemption(exemption):
    assert f"`{exemption}`" in DOCS.with_name("CHANGELOG.md").read_text(encoding="utf-8")


def test_each_exported_name_is_there_with_its_fields():
    kept = {name: fields for name, fields in DOCUMENTED["fields"].items() if name not in REMOVED_CLIENT_NAMES}
    assert sorted(kept.keys() - set(client.__all__)) == []
    lost = []
    for name, fields in kept.items():
        model = getattr(client, name)
        today = {*getattr(model, "model_fields", ()), *dir(model), SOURCE_ALIAS}
        lost += [f"{name}.{field}" for field in fields if field not in today]
    assert lost == []


@pytest.mark.parametrize(("name", "printed"), CALLS, ids=[name for name, _ in CALLS])
def test_each_documented_call_takes_its_arguments(name, printed):
    arguments = printed.split(", ") if printed else []
    positional = [each for each in arguments if each.isidentifier()]
    keywords = {each.partition("=")[0]: None for each in arguments if "=" in each}
    if any(each.startswith("**") for each in arguments):
        keywords["model_id"] = None

    signature = inspect.signature(attrgetter(name)(client))
    signature.bind("self", *positional, **keywords)
    assert list(signature.parameters)[1 : len(positional) + 1] == positional
