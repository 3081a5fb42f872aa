"""Answers DynamoDB requests with moto, one at a time. Each request is one SQLite transaction."""

import json
from collections.abc import Callable
from typing import Any

from botocore import xform_name
from moto.core.exceptions import JsonRESTError, ServiceException
from moto.dynamodb.exceptions import MockValidationException
from moto.dynamodb.models import DynamoDBBackend
from moto.dynamodb.responses import DynamoHandler
from pydantic_core import from_json, to_json

from thumbtally_cli.local.database import Database
from thumbtally_cli.local.dynamodb import bulk
from thumbtally_cli.local.dynamodb.moto_patches import patched_moto
from thumbtally_cli.local.dynamodb.table import OnChange, StoredTable
from thumbtally_cli.local.dynamodb.validation import validate_request
from thumbtally_cli.local.template import ACCOUNT, REGION

_OPERATIONS = {
    "GetItem",
    "BatchGetItem",
    "Query",
    "Scan",
    "PutItem",
    "DeleteItem",
    "BatchWriteItem",
    "TransactWriteItems",
}
_BULK_OPERATIONS = {"BatchGetItem": bulk.batch_get_item, "TransactWriteItems": bulk.transact_write_items}


class DynamoDB:
    def __init__(self, database: Database, tables: dict[str, dict[str, Any]], on_change: OnChange) -> None:
        """`tables` holds each table's properties from the template. `on_change` is told of every write."""
        self._database = database
        self._backend = DynamoDBBackend(REGION, ACCOUNT)
        self._tables: dict[str, StoredTable] = {}
        with database.transaction() as sql:
            for name, properties in tables.items():
                self._tables[name] = StoredTable(sql, name, properties, on_change)  # type: ignore[abstract]
        self._backend.tables.update(self._tables)
        self.after_request: Callable[[str, bytes], None] | None = None
        """It is told the operation and the body of each request that has succeeded."""

    def answer(self, operation: str, body: bytes) -> tuple[int, str]:
        """Returns the HTTP status and the JSON body of the response."""
        request = from_json(body)
        try:
            _require_supported(operation, request)
            validate_request(operation, request, len(body), self._backend.get_table)
            response = self._execute(operation, request)
        except JsonRESTError as error:
            return error.code, error.description
        except ServiceException as error:
            return 400, json.dumps({"__type": error.code, "message": error.message})
        if self.after_request is not None:
            self.after_request(operation, body)
        return 200, response

    def _execute(self, operation: str, request: dict[str, Any]) -> str:
        with self._database.transaction(), patched_moto():
            if operation in _BULK_OPERATIONS:
                response = _BULK_OPERATIONS[operation](request, self._tables)
                if response is not None:
                    return response
            # The handler's method is called directly, because moto's dispatch takes longer than most operations.
            handler_method = getattr(_Handler(self._backend, request), xform_name(operation))
            result = handler_method().result
        fields = {name: value for name, value in result.items() if value is not None}
        return to_json(fields, fallback=lambda moto_object: moto_object.to_json()).decode()


def _require_supported(operation: str, request: dict[str, Any]) -> None:
    has_update = any("Update" in entry for entry in request.get("TransactItems", []))
    if operation not in _OPERATIONS or has_update:
        raise MockValidationException(f"The local stack supports {sorted(_OPERATIONS)}, with no Update")


class _Handler(DynamoHandler):
    """moto's request handler, given a parsed request and our own tables."""

    def __init__(self, backend: DynamoDBBackend, request: dict[str, Any]) -> None:
        self._backend = backend
        self.body = request

    @property
    def dynamodb_backend(self) -> DynamoDBBackend:
        return self._backend
