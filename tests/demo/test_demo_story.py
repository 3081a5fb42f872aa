"""The demo's generated data tells the story that the docs promise, by the product's own arithmetic."""

from datetime import UTC, datetime, timedelta

import pytest

from thumbtally.statistics.raters import Votes, difference_of
from thumbtally.statistics.warnings import Evidence, warnings_for
from thumbtally_cli.demo.filling import UNRATED_PER_VOTE, VOTES
from thumbtally_cli.demo.votes import unrated_answers, votes

NOW = datetime(2026, 8, 5, tzinfo=UTC)


@pytest.fixture(scope="module", params=[29, 30], ids="{} days".format)
def evidence(request):
    """The first view's 30 days include today, so they hold from 29 to 30 days of votes."""
    since = NOW - timedelta(days=request.param)
    rows = [row for row in votes(VOTES, NOW) if row.timestamp >= since]
    unrated = [answer for answer in unrated_answers(UNRATED_PER_VOTE * VOTES, NOW) if answer.created_at >= since]

    def of(model):
        tally = Votes()
        for row in rows:
            if row.model_id == model and row.feedback_type == "thumbs":
                tally.add(row.feedback_user_id, row.value)
                tally.days[row.timestamp.date()] += 1
                tally.sources[row.feedback_source] += 1
        return Evidence(model, tally, sum(each.model_id == model for each in [*rows, *unrated]))

    return of


def against_the_largest(evidence, model):
    a, b = evidence("atlas-large"), evidence(model)
    return difference_of(a.votes, b.votes, (0, 1)).interval, [code for code, _ in warnings_for(a, b, False)]


def test_the_first_pair_has_a_clear_winner(evidence):
    (_, high), warnings = against_the_largest(evidence, "atlas-mini")
    assert (high < 0, warnings) == (True, [])


def test_only_one_rater_separates_another_pair(evidence):
    (low, high), warnings = against_the_largest(evidence, "borealis-2")
    assert (low < 0 < high, warnings) == (True, ["one_rater_dominates"])
    large, borealis = (evidence(model).votes for model in ("atlas-large", "borealis-2"))
    rates = [sum(side.means[rater] * n for rater, n in side.counts.items()) / side.total for side in (large, borealis)]
    assert rates[0] - rates[1] > 0.1


def test_one_model_is_rated_less_often(evidence):
    assert against_the_largest(evidence, "cinder-8b")[1] == ["rated_shares_differ"]


@pytest.mark.parametrize("days_ago", [19.5, 20, 20.5, 21, 21.5])
def test_a_click_on_the_day_of_the_fall_shows_a_worse_week(days_ago):
    """The day starts at any time of these, by the viewer's time zone and the hour at which the demo was filled."""
    split = NOW - timedelta(days=days_ago)
    before, after = Votes(), Votes()
    for row in votes(VOTES, NOW):
        if row.feedback_type == "thumbs" and NOW - timedelta(days=29) <= row.timestamp < split + timedelta(days=7):
            side = before if row.timestamp < split else after
            side.add(row.feedback_user_id, row.value)
    _, high = difference_of(before, after, (0, 1)).interval
    assert high < 0
