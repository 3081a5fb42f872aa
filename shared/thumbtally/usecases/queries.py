"""Reading across conversations: a tenant's analytics and changes, and one rater's own records."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from thumbtally.counting.layouts import FIRST_HEAD, layout_of
from thumbtally.errors import Rebuilding
from thumbtally.model.analytics import FactKind, Head
from thumbtally.model.instants import Clock
from thumbtally.model.permissions import Caller, Scope
from thumbtally.model.records import USER_SOURCE, Record, selection_id_of
from thumbtally.querying.changes import ChangeLog
from thumbtally.querying.engine import Engine
from thumbtally.querying.facts import READ_BUDGET, too_broad_error
from thumbtally.querying.filters import Filter
from thumbtally.querying.listing import Listing
from thumbtally.storage.analytics.store import AnalyticsStore
from thumbtally.storage.feedback.store import FeedbackStore


def visible_to(caller: Caller, filters: Filter) -> Filter:
    """Without the right to read everything, a rater sees their own records."""
    if Scope.OBSERVABILITY_READ in caller.scopes or caller.user_id is None:
        caller.require(Scope.OBSERVABILITY_READ)
        return filters
    own = filters.where("feedback_user_id", caller.user_id)
    return own.where("feedback_source", USER_SOURCE) if caller.is_end_user else own


@dataclass(frozen=True)
class Queries:
    feedback: FeedbackStore
    analytics: AnalyticsStore
    clock: Clock
    budget: int = READ_BUDGET

    def engine(self, tenant: str, head: Head | None = None) -> Engine:
        head = head or self.analytics.head(tenant) or FIRST_HEAD
        if head.serving is None:
            raise Rebuilding("The analytics are being counted afresh. Votes are still accepted; read again shortly.")
        kinds = frozenset(FactKind) - (set() if head.has_self_reported else {FactKind.SELF_REPORTED})
        return Engine(tenant, self.analytics.epoch(tenant, head.serving), layout_of(head.serving), kinds, self.budget)

    def listing(self, tenant: str, head: Head | None = None) -> Listing:
        return Listing(self.engine(tenant, head), self.feedback)

    def feedback_by_message(self, tenant: str, conversation_id: str) -> dict[str | None, list[Record]]:
        """Every rater's live records of every type, oldest first. This sees every acknowledged write."""
        found = defaultdict(list)
        for stored in self.feedback.reading(tenant).conversation(conversation_id).selections():
            found[stored.record.message_id].append(stored.record)
        return found

    def change_log(self, tenant: str) -> ChangeLog:
        return ChangeLog(self.analytics, self.feedback, tenant, self.analytics.head(tenant) or FIRST_HEAD, self.clock())

    def own_votes(self, caller: Caller, filters: Filter, selected_only: bool) -> Iterator[Record]:
        """The caller's votes on messages, without their long text. History is included unless `selected_only`."""
        found = self.feedback.records_by_rater(caller.tenant, caller.rater, filters.start, filters.end)
        read = 0
        while chunk := list(islice(found, 100)):
            if (read := read + len(chunk)) > self.budget:
                raise too_broad_error(self.budget)
            visible = (each for each in chunk if each.message_id and caller.may_see(each.feedback_source))
            votes = [each for each in visible if filters.matches(vars(each))]
            yield from self._selected(caller.tenant, votes) if selected_only else votes

    def _selected(self, tenant: str, votes: list[Record]) -> list[Record]:
        sources = (self.feedback.source_of(tenant, vote.feedback_id, selection_id_of(vote)) for vote in votes)
        selected = {stored.record.feedback_id for stored in self.feedback.live_records(sources).values()}
        return [vote for vote in votes if vote.feedback_id in selected]
