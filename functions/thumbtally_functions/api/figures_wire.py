"""The native API's answers that hold figures. `/openapi.json` is generated from these."""

from typing import NotRequired

from typing_extensions import TypedDict

from thumbtally.reports import decision
from thumbtally.statistics import raters
from thumbtally.statistics.warnings import Code


class Stats(TypedDict):
    """A binary type also has the figures of a rate, with Wilson's interval at 95%. A category has its labels' counts.

    `strings` is how many values were not counted for being text.
    """

    count: int
    mean: float | None
    positive: NotRequired[int]
    negative: NotRequired[int]
    positiveRate: NotRequired[float | None]
    confidenceInterval: NotRequired[tuple[float, float] | None]
    strings: NotRequired[int]
    categories: NotRequired[dict[str, int]]


class Side(TypedDict):
    """Each rater counts once: `mean` is that of their own means. `topShare` is the busiest one's share of the votes."""

    raters: int
    votes: int
    mean: float | None
    interval: tuple[float, float] | None
    topShare: float | None


def side_json(side: raters.Side) -> Side:
    return {
        "raters": side.raters,
        "votes": side.votes,
        "mean": side.mean,
        "interval": side.interval,
        "topShare": side.top_share,
    }


class RatedShare(TypedDict):
    answers: int | None
    votesPerAnswer: float | None


class LeftOut(TypedDict):
    """How many self-reported records the figures leave out. With `leftOutIsBound`, there are at most that many."""

    leftOut: int
    leftOutIsBound: NotRequired[bool]


class Point(Stats):
    timestamp: str


class Totals(Stats):
    series: NotRequired[list[Point]]
    byRater: NotRequired[Side]
    answers: NotRequired[int | None]
    votesPerAnswer: NotRequired[float | None]


class Group(Totals):
    dimensions: dict[str, str | float | bool | None]


class Analytics(LeftOut):
    totals: Totals
    groups: list[Group]


class DecisionSide(Side, RatedShare):
    pass


class DecisionWarning(TypedDict):
    code: Code
    message: str


class Decision(LeftOut):
    """The difference is b's mean minus a's. Its interval holds however often it is looked at."""

    a: DecisionSide
    b: DecisionSide
    difference: float | None
    interval: tuple[float, float] | None
    verdict: decision.Verdict
    warnings: list[DecisionWarning]


class RatersAgreement(TypedDict):
    """Krippendorff's alpha, over the messages that have two raters or more. `reading` says what it means."""

    messages: int
    raters: int
    votes: int
    alpha: float | None
    reading: str


class SourcesAgreement(TypedDict):
    """Each message that both sources rated gives one pair. The difference is b minus a."""

    messages: int
    pearson: float | None
    spearman: float | None
    rmse: float | None
    meanDifference: float | None
    exact: float | None
    reading: str


Agreement = RatersAgreement | SourcesAgreement
