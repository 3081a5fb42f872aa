"""The demo's generated reviewers and judge behave as their module says."""

from collections import defaultdict
from datetime import UTC, datetime
from statistics import correlation, mean

from thumbtally_cli.demo.filling import VOTES
from thumbtally_cli.demo.reviews import reviews
from thumbtally_cli.demo.votes import TAG, votes


def test_the_judge_follows_the_reviewers_on_helpfulness_and_believes_wrong_answers():
    rows = reviews(votes(VOTES, datetime(2026, 8, 5, tzinfo=UTC)))
    given = defaultdict(lambda: defaultdict(list))
    for row in rows:
        given[row.feedback_type, row.feedback_source][row.conversation_id].append(row.value)
    means = {who: [mean(values) for values in answers.values()] for who, answers in given.items()}

    assert ({row.tags for row in rows}, {len(each) for each in means.values()}) == ({(TAG,)}, {40})
    assert correlation(means["helpful", "reviewer"], means["helpful", "judge"]) > 0.8
    assert mean(means["accurate", "reviewer"]) + 0.1 < mean(means["accurate", "judge"]) < 1
