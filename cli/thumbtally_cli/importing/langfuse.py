"""Langfuse's scores, exported from its UI or to blob storage, or saved from its API. Each is a free-standing record."""

from typing import Any

from thumbtally_cli.importing.cells import CellReader, read_json, read_object
from thumbtally_cli.importing.names import Names
from thumbtally_cli.importing.rows import Converted, Layout

_FIELDS = {
    "id": "feedbackId",
    "timestamp": "timestamp",
    "name": "feedbackType",
    "source": "feedbackSource",
    "comment": "comment",
    "metadata": "metadata",
    "traceId": "traceId",
    "observationId": "spanId",
    "sessionId": "sessionId",
    "datasetRunId": "experimentId",
    "traceName": "entityName",
    "traceTags": "tags",
    "userId": "userId",
    "environment": "environment",
    "updatedAt": "updatedAt",
}
_OF_THE_TRACE = {"userId": "userId", "tags": "tags", "environment": "environment", "sessionId": "sessionId"}
_SUBJECTS = {"trace": "traceId", "observation": "spanId", "session": "sessionId", "experiment": "experimentId"}
_READ_APART = ("dataType", "value", "stringValue", "authorUserId", "authorUserName", "trace", "subject")


def _convert(values: dict[str, Any], cells: CellReader | None) -> Converted:
    score = {name: value for name, value in values.items() if value not in (None, "")}
    trace, subject = (read_object(name, score.get(name)) for name in ("trace", "subject"))
    fields = {field: trace[name] for name, field in _OF_THE_TRACE.items() if trace.get(name)}
    if subject:
        if (field := _SUBJECTS.get(str(subject.get("kind")))) is None:
            raise ValueError(f"subject: its kind must be one of {', '.join(_SUBJECTS)}")
        fields |= {"traceId": subject.get("traceId"), field: subject.get("id")}
    fields |= {field: score[name] for name, field in _FIELDS.items() if name in score}
    for name in fields.keys() & {"metadata", "tags"}:
        if isinstance(fields[name], str):
            fields[name] = read_json(name, fields[name])
    fields["feedbackUserId"] = score.get("authorUserId", score.get("authorUserName"))
    fields["value"] = _value(score, cells)
    return Converted(fields)


def _value(score: dict[str, Any], cells: CellReader | None) -> Any:
    """A score of text can carry a dummy number, and a boolean one carries its number as text too."""
    kind = str(score.get("dataType", "TEXT" if "stringValue" in score else "NUMERIC")).strip().upper()
    value = score.get("value")
    if kind not in ("NUMERIC", "BOOLEAN"):
        # Version 3 of the API gives text as the value itself. In a CSV, only its subject tells that from the dummy.
        return score.get("stringValue", value if "subject" in score or (isinstance(value, str) and not cells) else None)
    if kind == "BOOLEAN" and (word := str(value).strip().lower()) in ("true", "false"):
        return int(word == "true")
    return cells.number("value", value) if cells and value else value


LANGFUSE = Layout(Names([*_FIELDS, *_READ_APART]), ("timestamp", "name"), _convert, ("data", "meta", "_deprecation"))
