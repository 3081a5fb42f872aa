"""A tenant's feedback types: defining them, and listing those that it has defined or merely used."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import groupby

from thumbtally.errors import Conflict, InvalidInput
from thumbtally.model.analytics import FactKind
from thumbtally.model.feedback_types import BUILT_IN, MOST_DEFINED, Definition, FeedbackType, type_from_definition
from thumbtally.model.identity import id_digest
from thumbtally.model.permissions import Caller, Scope
from thumbtally.storage.analytics.store import AnalyticsStore
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.usecases.transcript import require_url_safe

_PAGE = 101


@dataclass(frozen=True)
class TypeCatalog:
    """A definition is read with each call that needs it, so a change to one holds at once."""

    feedback: FeedbackStore
    analytics: AnalyticsStore

    def find(self, tenant: str, name: str) -> FeedbackType:
        return self.feedback.reading(tenant).feedback_type(name)

    def define(self, tenant: str, name: str, definition: Definition) -> FeedbackType:
        require_url_safe("name", name)
        if name in BUILT_IN:
            raise Conflict(f"The type {name} is built in. Define one with another name.")
        new = type_from_definition(name, definition)

        def decide(data: TenantData) -> None:
            known = data.feedback_type(name)
            if known.definition:
                known.require_compatible(new)
            elif data.count_of_types() >= MOST_DEFINED:
                raise InvalidInput("name", f"a tenant can define at most {MOST_DEFINED} types")
            if known != new:
                data.put_type(new)

        self.feedback.transact(tenant, decide)
        return new

    def with_definitions(self, caller: Caller) -> list[FeedbackType]:
        """The built-in types, then the defined ones by name, as far as the caller may know of them."""
        every = [*BUILT_IN.values(), *self.feedback.reading(caller.tenant).defined_types()]
        return [each for each in every if each.is_open_to_users or Scope.OBSERVABILITY_READ in caller.scopes]

    def seen(self, caller: Caller, after: str | None) -> Iterator[str]:
        """The name of every type that a record has had, in a fixed order. `after` is an earlier one."""
        head = self.analytics.head(caller.tenant) if Scope.OBSERVABILITY_READ in caller.scopes else None
        if head is None:
            return iter(())
        epoch = self.analytics.epoch(caller.tenant, head.epochs[0])
        of_kinds = (epoch.type_names(kind, after, _PAGE) for kind in (FactKind.RECORD, FactKind.SELF_REPORTED))
        return (name for name, _ in groupby(merge(*of_kinds, key=id_digest)))
