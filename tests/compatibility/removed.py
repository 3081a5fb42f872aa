"""All that release 2 offered and today's product does not. A test holds that CHANGELOG.md names each."""

REMOVED_ROUTES = ["GET /v1/analytics/compare"]
REMOVED_CLIENT_NAMES = ["Client.compare", "Comparison"]
CHANGED_COMMANDS = ["thumbtally compare --json"]
SOURCE_ALIAS = "source"
"""Outside Mastra's routes this was a second name for `feedbackSource`."""
EXEMPTIONS = [*REMOVED_ROUTES, *REMOVED_CLIENT_NAMES, *CHANGED_COMMANDS, SOURCE_ALIAS]


def is_removed(request):
    path = request["url"].partition("?")[0]
    return f"{request['method']} {path}" in REMOVED_ROUTES


def without_source_alias(value):
    """A recorded answer of the native API, with `feedbackSource` wherever it had the alias."""
    if isinstance(value, list):
        return [without_source_alias(each) for each in value]
    if not isinstance(value, dict):
        return value
    fields = {name: without_source_alias(each) for name, each in value.items()}
    if SOURCE_ALIAS in fields:
        fields.setdefault("feedbackSource", fields.pop(SOURCE_ALIAS))
    return fields
