"""Writes the Python client's two generated modules.

`operations` has a function for each native route, which describes its request. `generated_methods` gives `Client` and
`AsyncClient` each function of the folder `methods`, and a plain method for each route that none of those uses.
"""

import ast
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic.alias_generators import to_snake

from thumbtally.http.routes import PATH_PARAMETER, Route
from thumbtally.schemas.base import Response

_OPERATIONS_HEADER = '''"""The request of each native route. `make generate` writes this file."""

from thumbtally.client.calls import Call
from thumbtally.client.wire import Fields, Query, path_segment
'''
_METHODS_HEADER = '''"""The methods of `Client` and `AsyncClient`. `make generate` writes this file."""

from typing import Any

from thumbtally.client import wire
from thumbtally.client.binding import AsyncConnected, Connected, async_iterated, awaited, blocking, iterated
from thumbtally.client.calls import Steps
from thumbtally.client.generated import operations
'''


class _Method(NamedTuple):
    name: str
    function: str
    """How the generated module refers to the function that describes it."""
    is_listing: bool = False


def operations_module(routes: Sequence[Route]) -> str:
    routes = _with_a_response_model(routes)
    functions = [_operation(route) for route in routes]
    return _formatted("\n".join([_OPERATIONS_HEADER, *_response_imports(routes), *functions]))


def methods_module(routes: Sequence[Route], methods_folder: Path) -> str:
    sources = {path.stem: path.read_text() for path in sorted(methods_folder.glob("[a-z]*.py"))}
    all_source = "".join(sources.values())
    unused = [route for route in _with_a_response_model(routes) if f"operations.{route.name}(" not in all_source]

    imports = [f"from thumbtally.client.methods import {module} as {module}_methods" for module in sources]
    methods = [method for module, source in sources.items() for method in _public_functions(module, source)]
    methods += [_Method(route.name, route.name) for route in unused]
    parts = [
        _METHODS_HEADER,
        *imports,
        *_response_imports(unused),
        *(_plain_method(route) for route in unused),
        _class("Methods(Connected)", methods, "blocking", "iterated"),
        _class("AsyncMethods(AsyncConnected)", methods, "awaited", "async_iterated"),
    ]
    return _formatted("\n".join(parts))


def _with_a_response_model(routes: Sequence[Route]) -> list[Route]:
    """All routes but the OpenAPI document's own."""
    return [route for route in routes if Response in getattr(route.response_model, "__mro__", ())]


def _response_imports(routes: Sequence[Route]) -> list[str]:
    models = dict.fromkeys(route.response_model for route in routes)
    return [f"from {model.__module__} import {model.__name__}" for model in models]


def _operation(route: Route) -> str:
    parameters = [f"{to_snake(name)}: str" for name in route.path_parameters]
    arguments = [route.response_model.__name__, repr(route.method), _path_expression(route)]
    if route.body_model:
        parameters.append("body: Fields")
        arguments.append("body=body")
    if route.query_model:
        parameters.append("query: Query")
        arguments.append("query=query")
    return (
        f"def {route.name}({', '.join([*parameters, 'rater: str | None = None'])})"
        f" -> Call[{route.response_model.__name__}]:\n"
        f"    return Call({', '.join(arguments)}, rater=rater)\n"
    )


def _path_expression(route: Route) -> str:
    if not route.path_parameters:
        return repr(route.path)
    return "f" + repr(PATH_PARAMETER.sub(lambda found: f"{{path_segment({to_snake(found['name'])})}}", route.path))


def _plain_method(route: Route) -> str:
    """A method that takes the path's ids, and the body's or the query's fields as keyword arguments."""
    ids = [to_snake(name) for name in route.path_parameters]
    parameters = [*(f"{name}: str" for name in ids), "*", "rater: str | None = None"]
    arguments = list(ids)
    if route.body_model:
        parameters.append("**fields: Any")
        arguments.append("body=wire.fields(fields)")
        if route.query_model:
            arguments.append("query={}")
    elif route.query_model:
        parameters.append("**fields: Any")
        arguments.append("query=wire.query(**fields)")
    return (
        f"def {route.name}({', '.join(parameters)}) -> Steps[{route.response_model.__name__}]:\n"
        f'    """{route.function.__doc__}"""\n'
        f"    return operations.{route.name}({', '.join([*arguments, 'rater=rater'])}).send()\n"
    )


def _public_functions(module: str, source: str) -> list[_Method]:
    methods = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.returns and not node.name.startswith("_"):
            is_listing = ast.unparse(node.returns).startswith("Listing")
            methods.append(_Method(node.name, f"{module}_methods.{node.name}", is_listing))
    return methods


def _class(heading: str, methods: Sequence[_Method], bind_steps: str, bind_listing: str) -> str:
    lines = [f"class {heading}:"]
    for method in methods:
        bind = bind_listing if method.is_listing else bind_steps
        lines.append(f"    {method.name} = {bind}({method.function})")
    return "\n".join(lines) + "\n"


def _formatted(source: str) -> str:
    """Sort the imports, drop the unused ones and format, by the project's settings."""
    for arguments in (["check", "--quiet", "--fix-only", "--select", "I,F401"], ["format"]):
        command = [sys.executable, "-m", "ruff", *arguments, "--stdin-filename", __file__]
        source = subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout
    return source
