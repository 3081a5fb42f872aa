"""The figures of agreement, against the krippendorff package and SciPy on random cases with gaps."""

import math
import random

import krippendorff
import pytest
from scipy import stats

from thumbtally.model.analytics import Fact, value_or_digest
from thumbtally.model.feedback_types import THUMBS, Definition, FeedbackType, type_from_definition
from thumbtally.statistics.agreement import RatedMessages

LABELS = ("a", "b", "c", "d")
KINDS = {
    "binary": (THUMBS, "nominal", lambda chance: chance.randrange(2)),
    "whole": (FeedbackType("x"), "interval", lambda chance: chance.randint(1, 5)),
    "real": (FeedbackType("x"), "interval", lambda chance: round(chance.gauss(0, 3), 3)),
    "category": (
        type_from_definition("x", Definition(kind="category", categories=LABELS)),
        "nominal",
        lambda c: c.randrange(4),
    ),
}


def rated(feedback_type, table):
    """`table` has a row for each rater. The even ones are of the source a, and the odd ones of b."""
    facts = [
        Fact(
            "v",
            {"conversation_id": "c", "message_id": f"m{message}", "feedback_type": "x", "feedback_user_id": f"r{rater}"}
            | {
                "feedback_source": "ab"[rater % 2],
                "value": value_or_digest(LABELS[value] if feedback_type.categories else value),
            },
        )
        for rater, row in enumerate(table)
        for message, value in enumerate(row)
        if not math.isnan(value)
    ]
    return RatedMessages(feedback_type, facts)


def random_table(seed, draw):
    chance = random.Random(seed)
    truths, gaps, noise = [draw(chance) for _ in range(chance.randint(25, 40))], chance.random() / 2, chance.random()
    return [
        [math.nan if chance.random() < gaps else draw(chance) if chance.random() < noise else true for true in truths]
        for _ in range(chance.randint(2, 6))
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_alpha_is_the_krippendorff_packages(kind):
    feedback_type, level, draw = KINDS[kind]
    for seed in range(40):
        table = random_table(seed, draw)
        expected = krippendorff.alpha(reliability_data=table, level_of_measurement=level)
        assert rated(feedback_type, table).among_raters().alpha == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("kind", ["binary", "whole"])
def test_the_correlations_are_scipys(kind):
    feedback_type, _, draw = KINDS[kind]
    for seed in range(20):
        table = random_table(seed, draw)
        sides = [
            [[v for v in column[side::2] if not math.isnan(v)] for side in (0, 1)]
            for column in zip(*table, strict=True)
        ]
        a, b = zip(*((sum(x) / len(x), sum(y) / len(y)) for x, y in sides if x and y), strict=True)
        found = rated(feedback_type, table).between("a", "b")
        assert (found.pearson, found.spearman) == pytest.approx((stats.pearsonr(a, b)[0], stats.spearmanr(a, b)[0]))


def test_the_largest_doubles_overflow_nothing():
    found = rated(FeedbackType("x"), [[-1.7e308, 1.7e308, -1.7e308], [1.7e308, -1.7e308, 1.7e308]])
    assert found.between("a", "b")[1:5] == (-1, -1, None, pytest.approx(1.7e308 / 3 * 2))
    assert found.among_raters().alpha == pytest.approx(-2 / 3)
