"""What can go wrong, named for what happened. Each API maps these to its own statuses."""

from collections.abc import Sequence
from typing import NamedTuple


class ThumbtallyError(Exception):
    """An error whose text is a sentence for the caller."""


class Issue(NamedTuple):
    field: str
    message: str


class InvalidInput(ThumbtallyError):
    def __init__(self, field: str, message: str, more: Sequence[Issue] = ()) -> None:
        self.issues = [Issue(field, message), *more]
        super().__init__("; ".join(f"{issue.field}: {issue.message}" for issue in self.issues))


class NotRatable(InvalidInput):
    def __init__(self) -> None:
        super().__init__("message", "only assistant messages can be rated")


class BodyTooLarge(ThumbtallyError):
    pass


class Unauthenticated(ThumbtallyError):
    pass


class Forbidden(ThumbtallyError):
    pass


class NotFound(ThumbtallyError):
    pass


class ConversationNotFound(NotFound):
    """A conversation that is absent, deleted or someone else's gets this one error, so a stranger learns nothing."""

    def __init__(self) -> None:
        super().__init__("No such conversation or message.")


class MethodNotAllowed(ThumbtallyError):
    def __init__(self, allowed: Sequence[str]) -> None:
        super().__init__(f"This path takes {', '.join(allowed)}.")
        self.allowed = allowed


class Conflict(ThumbtallyError):
    pass


class IdempotencyKeyReused(Conflict):
    pass


class WouldReplaceUserVote(Conflict):
    def __init__(self, source: str | None, field: str = "") -> None:
        where = f"{field}: " if field else ""
        super().__init__(
            f"{where}This rater has rated the answer as a user, and a vote with the source {source} under the same id "
            "would replace that vote. Give the reviewer or judge an id of their own."
        )


class CursorExpired(ThumbtallyError):
    pass


class QueryTooBroad(ThumbtallyError):
    pass


class TooManyRequests(ThumbtallyError):
    def __init__(self, message: str, retry_after_seconds: int) -> None:
        super().__init__(message)
        self.retry_after_seconds = retry_after_seconds


class Unavailable(ThumbtallyError):
    """The same request can succeed later."""


class Rebuilding(Unavailable):
    """The analytics table cannot give this figure until a rebuild has ended. Votes are still accepted."""
