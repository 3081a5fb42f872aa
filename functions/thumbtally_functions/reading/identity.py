"""Telling a caller who they are."""

from typing import Any

from thumbtally.http.native import NATIVE
from thumbtally.http.routes import Router
from thumbtally.model.limits import PAGE
from thumbtally.model.permissions import Caller, Scope
from thumbtally.schemas.base import PageQuery
from thumbtally.schemas.filters import parse_include
from thumbtally.schemas.records import RecordsQuery
from thumbtally.schemas.service import Identity, IdentityQuery
from thumbtally.wiring import Services
from thumbtally_functions.reading.feedback_types import list_types
from thumbtally_functions.reading.records import list_records

router = Router(NATIVE)


@router.route("GET", "/v1/me", *Scope)
def me(services: Services, caller: Caller, query: IdentityQuery) -> Identity:
    """Say whose credential this is and what it may do. A page that opens can get its first lists with it."""
    included = parse_include(query.include, "types", "feedback")
    lists: dict[str, Any] = {}
    if "types" in included:
        lists["types"] = list_types(services, caller, PageQuery())
    if "feedback" in included and Scope.OBSERVABILITY_READ in caller.scopes:
        lists["feedback"] = list_records(services, caller, RecordsQuery.model_validate({"limit": PAGE}))
    return Identity(
        tenant=caller.tenant,
        scopes=sorted(caller.scopes),
        user_id=caller.user_id,
        label=caller.label,
        key_id=caller.key_id,
        **lists,
    )
