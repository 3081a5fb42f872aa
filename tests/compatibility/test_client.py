"""A program written against the client of release 3302945 keeps working, whichever release's client it has."""

import ast
import inspect
from collections import defaultdict

from tests.compatibility import client_program
from tests.compatibility.recordings import losses, read_json, replay
from tests.compatibility.surface import client_surface, settling_transport

RELEASED = read_json("surface")


def test_the_program_runs_on_todays_client(tenant):
    client_program.run(tenant.key, settling_transport(tenant))


def test_the_calls_that_the_released_client_sent_for_it_are_answered_alike(tenant):
    renamed = {"sk_of_the_program": tenant.key}
    assert replay(read_json("client"), tenant.client(), tenant.settle, renamed) == []


def test_the_program_uses_every_name_method_and_argument():
    nodes = list(ast.walk(ast.parse(inspect.getsource(client_program))))
    assert RELEASED["names"].keys() <= {node.id for node in nodes if isinstance(node, ast.Name)}
    given = defaultdict(set)
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = ast.unparse(call.func).rpartition(".")[2].replace("Client", "__init__")
        given[name] |= {*range(len(call.args) + 1), *(keyword.arg for keyword in call.keywords)}
    unused = [
        (method, name)
        for method, parameters in RELEASED["methods"].items()
        for name, each in parameters.items()
        if each["kind"] != "VAR_KEYWORD" and not {name, each["position"]} & given[method]
    ]
    assert unused == []


def test_names_fields_and_arguments_keep_their_places_and_defaults():
    today = client_surface()
    assert list(losses(RELEASED["methods"], today["methods"])) == []
    for method, parameters in RELEASED["methods"].items():
        added = [each for name, each in today["methods"][method].items() if name not in parameters]
        assert all(each["default"] or each["kind"].startswith("VAR_") for each in added), method
    for name, fields in RELEASED["names"].items():
        assert fields.keys() <= today["names"][name].keys(), name
        newly_required = [field for field, required in today["names"][name].items() if required > fields.get(field, 0)]
        assert newly_required == [], name
