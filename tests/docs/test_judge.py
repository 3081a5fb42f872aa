"""The judge's recipe as the docs print it, with OpenAI's client and a scripted model."""

import pytest

from tests.support.docs import examples
from tests.support.scripted_models import CountingJudge, serving_model
from tests.support.tenants import feedback_path, ok

pytestmark = pytest.mark.slow


def test_the_judge_scores_each_answer_once_and_is_compared_with_people(tenant, live_url, monkeypatch, capsys):
    tenant.define("helpfulness", kind="number", min=1, max=5, integer=True)
    for words in range(6):
        tenant.register(f"c{words}", content="word " * words)
    for words, score in ((1, 1), (2, 3), (4, 4), (5, 5)):
        vote = {"feedbackType": "helpfulness", "value": score}
        ok(tenant.personal("dana").post(feedback_path(f"c{words}"), json=vote))
    [script] = examples("judges.md")

    with serving_model(CountingJudge) as model:
        environment = model.environment | {"THUMBTALLY_URL": live_url, "THUMBTALLY_KEY": tenant.key}
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        for _ in range(2):
            tenant.settle()
            exec(script, {})

    assert [[turn["role"] for turn in chat] for chat in model.chats] == [["user", "assistant"]] * 5
    assert sorted(vote["value"] for vote in tenant.live(feedbackSource="judge")) == [1, 2, 3, 4, 5]
    assert capsys.readouterr().out.splitlines()[-1] == (
        "The ranking by judge follows that by reviewer closely. They gave the same score to 75% of the messages. "
        "On average judge scores 0.25 lower. This rests on 4 messages; score 30 or more."
    )
