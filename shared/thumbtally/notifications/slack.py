"""Events as messages for Slack, in which nothing that a user wrote can ping or link."""

import html
import re
from collections.abc import Mapping
from typing import Any

from thumbtally.model.feedback_types import THUMBS, FeedbackType

_NAME, _LABELS, _TEXT = 100, 200, 450
"""The room for each kind of part. Together they stay under 3,000 characters, and Slack advises 4,000."""
_FIELDS = {"modelId": "Model", "entityName": "Entity", "feedbackSource": "Source", "conversationId": "Conversation"}
_TEXTS = {"comment": "Comment", "correction": "Correction", "prompt": "Prompt", "completion": "Answer"}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Slack makes links of bare addresses, with or without a scheme, and can make mentions of @ and # names.
_LINKING = re.compile(r"[@#](?=\S)|:(?=[^\s\d])|\.(?=[^\W\d])|\.(?=\d+\.\d+\.\d)")


def plain(words: object, room: int) -> str:
    """On one line, so that it cannot pass for a line of ours. `room` counts what is sent, escapes included."""
    line = " ".join(_CONTROLS.sub(" ", str(words)[: 4 * room]).split())
    escaped = html.escape(_LINKING.sub("\\g<0>\u200b", line), quote=False)
    if len(escaped) <= room and len(str(words)) <= 4 * room:
        return escaped
    return re.sub(r"&\w*$", "", escaped[: room - 1]) + "…"


def of_change(change: Mapping[str, Any]) -> str:
    if change["type"] == "removed":
        return f"*Feedback removed:* {plain(change['feedbackId'], _NAME)}"
    record = change["feedback"]
    heading = "New feedback" if change["type"] == "added" else f"Feedback marked {record['reviewStatus']}"
    lines = [f"*{heading}:* {_opinion(record)}"]
    if about := [f"{label}: {plain(record[name], _NAME)}" for name, label in _FIELDS.items() if record[name]]:
        lines.append(" · ".join(about))
    if record["reasons"]:
        lines.append(f"Reasons: {plain(', '.join(record['reasons']), _LABELS)}")
    lines += [f"> *{label}:* {plain(record[name], _TEXT)}" for name, label in _TEXTS.items() if record.get(name)]
    return "\n".join(lines)


def _opinion(record: Mapping[str, Any]) -> str:
    name, value = plain(record["feedbackType"], _NAME), record.get("value")
    if value is None:
        return name
    if record["feedbackType"] == THUMBS.name and not isinstance(value, str):
        return f"{name} {'up' if THUMBS.score(value) else 'down'}"
    return f"{name} = {plain(value, _NAME)}"


def of_firing(firing: Mapping[str, Any], feedback_type: FeedbackType) -> str:
    name, at = plain(firing["name"], _LABELS), _time(firing["at"])
    if firing["resolvedAt"]:
        ended = _time(firing["resolvedAt"])
        return f"*Alert resolved:* {name}\nIt fired at {at}, and no hour was bad in the day up to {ended}."
    style = ".1%" if feedback_type.is_rate else ".4g"
    before, after = (
        f"{firing[side]['mean']:{style}} from {firing[side]['raters']:,} raters" for side in ("before", "after")
    )
    hours = "hour" if firing["hours"] == 1 else f"{firing['hours']} hours"
    return (
        f"*Alert fired:* {name}\n{plain(firing['feedbackType'], _NAME)} stood at {after} in the {hours} up to {at}, "
        f"against {before} in the 14 days before."
    )


def _time(instant: str) -> str:
    return f"{instant[:10]} {instant[11:16]} UTC"
