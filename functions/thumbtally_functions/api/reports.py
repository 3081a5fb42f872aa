"""Figures, comparisons and decisions, as the native API reports them."""

from dataclasses import dataclass
from typing import Any, cast

from pydantic.alias_generators import to_camel

from thumbtally.counting.tally import mean
from thumbtally.errors import InvalidInput
from thumbtally.model.feedback_types import FeedbackType, ValueSummary
from thumbtally.model.instants import iso_of
from thumbtally.querying.engine import Engine
from thumbtally.querying.filters import Filter
from thumbtally.querying.query import Group, Query, group_order
from thumbtally.reports import decision
from thumbtally.reports.answer_counts import count_answers
from thumbtally.reports.figures import Figures, OverTime, breakdown
from thumbtally.reports.left_out import left_out
from thumbtally.statistics.agreement import RatedMessages
from thumbtally.statistics.agreement_summary import reading_among, reading_between
from thumbtally.statistics.raters import NO_VOTES, Side
from thumbtally_functions.api import figures_wire as wire
from thumbtally_functions.api.queries import AgreementQuery, AnalyticsQuery, DecisionQuery, OfOneType


def _per_answer(votes: int, answers: int | None) -> wire.RatedShare:
    return {"answers": answers, "votesPerAnswer": votes / answers if answers else None}


def _dimension(field: str, value: Any) -> Any:
    return iso_of(value) if field == "timestamp" else value


@dataclass(frozen=True)
class Reports:
    """The reports on one type of one tenant."""

    engine: Engine
    feedback_type: FeedbackType

    def analytics(self, asked: AnalyticsQuery) -> wire.Analytics:
        fields, included = asked.groups(), asked.included()
        query = Query(self._filters(asked), list(fields.values()), asked.buckets())
        if "raters" in included:
            self._require_numbers("include", "has no mean by rater")
        in_all = count_answers(self.engine, query.filters) if "answers" in included else None
        in_groups = count_answers(self.engine, query.filters, query.group_by) if in_all and fields else None
        totals, groups = breakdown(self.engine, self.feedback_type, query)
        if in_groups:
            unrated = in_groups.by_group.keys() - map(in_groups.group_of, groups)
            groups |= {group: {} for group in unrated}
        everyone, sides = (
            decision.by_rater(self.engine, self.feedback_type, query) if "raters" in included else (None, {})
        )
        labels = {bucket: iso_of(bucket) for bucket in set(totals).union(*groups.values())}

        def summary(series: OverTime, side: Side | None, answers: int | None) -> dict[str, Any]:
            found: dict[str, Any] = {**self._stats(Figures.sum(series.values()))}
            if query.buckets:
                counted = (bucket for bucket in sorted(series) if series[bucket].votes)
                found["series"] = [{"timestamp": labels[bucket], **self._stats(series[bucket])} for bucket in counted]
            if everyone:
                found["byRater"] = wire.side_json(side or NO_VOTES)
            return {**found, **_per_answer(found["count"], answers)} if "answers" in included else found

        def row(group: Group) -> dict[str, Any]:
            dimensions = {n: _dimension(f, v) for (n, f), v in zip(fields.items(), group, strict=True)}
            return {
                "dimensions": dimensions,
                **summary(groups[group], sides.get(group), in_groups.of(group) if in_groups else None),
            }

        rows = list(map(row, sorted(groups, key=group_order))) if fields else []
        answer = {
            "totals": summary(totals, everyone, in_all.of() if in_all else None),
            "groups": sorted(rows, key=lambda row: -row["count"]),
        }
        return cast(wire.Analytics, {**answer, **self._left_out(asked, query.filters)})

    def decide(self, asked: DecisionQuery) -> wire.Decision:
        self._require_numbers("feedbackType", "has no better or worse side")
        sides = asked.sides(self._filters(asked))
        outcome = decision.decide(self.engine, self.feedback_type, sides)
        a, b = (
            cast(wire.DecisionSide, {**wire.side_json(side), **_per_answer(side.votes, answers)})
            for side, answers in zip(outcome.sides, outcome.answers, strict=True)
        )
        return {
            "a": a,
            "b": b,
            "difference": outcome.difference.value,
            "interval": outcome.difference.interval,
            "verdict": outcome.verdict,
            "warnings": [{"code": code, "message": message} for code, message in outcome.warnings],
            **self._left_out(asked, *([sides.both] if sides.split_by_time else sides.filters)),
        }

    def agreement(self, asked: AgreementQuery) -> wire.Agreement:
        filters, sources = asked.filters().self_reported(False), asked.sources()
        facts = self.engine.facts(filters.where("feedback_source", *sources) if sources else filters)
        rated = RatedMessages(self.feedback_type, facts)
        if sources is None:
            among = rated.among_raters()
            return cast(wire.RatersAgreement, {**among._asdict(), "reading": reading_among(among)})
        between = rated.between(*sources)
        figures = {to_camel(name): figure for name, figure in between._asdict().items()}
        return cast(wire.SourcesAgreement, {**figures, "reading": reading_between(between, *sources, rated.are_labels)})

    def _leaves_out(self, asked: OfOneType) -> bool:
        """The figures of a type that nobody defined are all that its self-reported records are for."""
        return self.feedback_type.definition is not None and asked.self_reported is None

    def _filters(self, asked: OfOneType) -> Filter:
        return asked.filters().self_reported(False) if self._leaves_out(asked) else asked.filters()

    def _left_out(self, asked: OfOneType, *sides: Filter) -> wire.LeftOut:
        if not (self._leaves_out(asked) or asked.self_reported == "false"):
            return {"leftOut": 0}
        records, is_bound = left_out(self.engine, *sides)
        return {"leftOut": records, "leftOutIsBound": True} if is_bound else {"leftOut": records}

    def _require_numbers(self, field: str, so: str) -> None:
        if not self.feedback_type.can_be_decided:
            raise InvalidInput(
                field, f"{self.feedback_type.name} is a category, which {so}; count its labels with groupBy"
            )

    def _stats(self, figures: Figures) -> wire.Stats:
        moments = figures.moments
        values = ValueSummary(moments.n, moments.positive, mean(moments), figures.strings, figures.labels or {})
        return cast(wire.Stats, {to_camel(n): v for n, v in self.feedback_type.figures(values).items()})
