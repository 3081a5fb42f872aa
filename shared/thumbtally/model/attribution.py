"""Where an answer came from. Messages carry these fields, and a vote copies them from its message."""

from typing import Any

from thumbtally.model.limits import Model, Name, Ordinal, Skills, Tags, TraceScope


class Context(Model):
    """The fields that a free-standing record can give for itself."""

    trace_id: Name | None = None
    span_id: Name | None = None
    entity_type: Name | None = None
    entity_id: Name | None = None
    entity_name: Name | None = None
    entity_version_id: Name | None = None
    parent_entity_type: Name | None = None
    parent_entity_id: Name | None = None
    parent_entity_name: Name | None = None
    parent_entity_version_id: Name | None = None
    root_entity_type: Name | None = None
    root_entity_id: Name | None = None
    root_entity_name: Name | None = None
    root_entity_version_id: Name | None = None
    user_id: Name | None = None
    organization_id: Name | None = None
    resource_id: Name | None = None
    run_id: Name | None = None
    session_id: Name | None = None
    thread_id: Name | None = None
    request_id: Name | None = None
    environment: Name | None = None
    service_name: Name | None = None
    execution_source: Name | None = None
    experiment_id: Name | None = None
    scope: TraceScope | None = None
    tags: Tags | None = None


class Attribution(Context):
    """The context, and how the answer was generated, which only a registered message or an import can say."""

    generation_id: Name | None = None
    attempt_id: Name | None = None
    model_provider: Name | None = None
    model_id: Name | None = None
    executor: Name | None = None
    runtime_alias: Name | None = None
    framework: Name | None = None
    skills: Skills | None = None
    version_id: Name | None = None
    version_number: Ordinal | None = None

    def attribution(self) -> dict[str, Any]:
        """The fields of this class that have a value."""
        values = vars(self)
        return {name: values[name] for name in ATTRIBUTION_FIELDS if values[name] is not None}


ATTRIBUTION_FIELDS = tuple(Attribution.model_fields)
GENERATION_FIELDS = tuple(name for name in ATTRIBUTION_FIELDS if name not in Context.model_fields)
