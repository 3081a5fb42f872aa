"""An answer on its way to the server."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from queue import SimpleQueue
from time import monotonic
from typing import NamedTuple

from thumbtally.client.recording.snapshots import Json
from thumbtally.schemas.sdks.values import Turn


class Request(NamedTuple):
    """What the model was given, as snapshots."""

    turns: list[Turn]
    tools: Json | None
    size: int


class Progress(NamedTuple):
    """What the host has said of the answer so far. It is replaced whole, so a sender never sees half of a change."""

    fields: Turn
    text: Turn | None = None
    """None until the answer ends, or a flush takes its text so far."""
    ending: Turn | None = None
    """None while it streams. After that, the measures that the recorder took."""


@dataclass(eq=False)
class PendingAnswer:
    id: str
    conversation_id: str
    user_id: str | None
    request: Request | None
    """None once it is stored."""
    progress: Progress
    steps: list[Turn] = field(default_factory=list)
    """The turns between the history and the answer that no sender has taken yet."""
    created_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    began: float = field(default_factory=monotonic)
    has_ticket: bool = False
    """The host took the ticket, so the answer can be rated before it is stored."""
    start_is_due: SimpleQueue[None] = field(default_factory=SimpleQueue)
    """Wakes the sender that waits to learn of a ticket. Unlike an event, a queue is safe in a signal handler."""
    has_room: bool = False
    """Its start is in the queue or was stored, so its end gets in even if the queue is full."""
    stored_progress: Progress | None = None
    """None until its end is stored."""
    is_dropped: bool = False
