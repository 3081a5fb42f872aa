"""The Python client's public surface as plain data, and a transport on which its programs need not wait."""

import inspect

import httpx
from pydantic import BaseModel

import thumbtally.client


def client_surface():
    exported = {name: getattr(thumbtally.client, name) for name in thumbtally.client.__all__}
    methods = inspect.getmembers(thumbtally.client.Client, inspect.isfunction)
    return {
        "names": {name: _fields(value) for name, value in exported.items()},
        "methods": {name: _parameters(each) for name, each in methods if name == "__init__" or name[0] != "_"},
    }


def _fields(exported):
    is_model = inspect.isclass(exported) and issubclass(exported, BaseModel)
    return {name: field.is_required() for name, field in exported.model_fields.items()} if is_model else {}


def _parameters(method):
    return {
        each.name: {
            "position": position if each.kind == each.POSITIONAL_OR_KEYWORD else None,
            "kind": each.kind.name,
            "default": None if each.default is each.empty else repr(each.default),
        }
        for position, each in enumerate(inspect.signature(method).parameters.values())
    }


def settling_transport(tenant):
    http = tenant.client()

    def answer(request):
        tenant.settle()
        return http.request(request.method, request.url, headers=request.headers, content=request.content)

    return httpx.MockTransport(answer)
