import sys

import pytest

from tests.docs.recipes.scripted_slack import CHANNEL, SIGNING_SECRET, ScriptedSlack
from tests.support.waiting import eventually
from thumbtally_cli.local.server import listen, serving

pytestmark = pytest.mark.slow

WAITRESS = "import sys, slack_bot, waitress; waitress.serve(slack_bot.application, host='127.0.0.1', port=sys.argv[1])"


@pytest.fixture(scope="module")
def slack(hosting):
    scripted = ScriptedSlack()
    with serving(scripted.api, listen("127.0.0.1", 0)) as url:
        variables = {"SLACK_API_URL": f"{url}/", "SLACK_BOT_TOKEN": "xoxb-1", "SLACK_SIGNING_SECRET": SIGNING_SECRET}
        with hosting(sys.executable, "-c", WAITRESS, **variables) as (scripted.bot_url, _):
            yield scripted


def ask(slack):
    """Returns the timestamp of the bot's answer."""
    earlier = set(slack.texts)
    mention = {"type": "app_mention", "user": "UANN", "text": "cats", "channel": CHANNEL, "ts": "1700000000.000001"}
    assert slack.deliver(mention) == 200
    [timestamp] = eventually(lambda: set(slack.texts) - earlier)
    eventually(lambda: slack.texts[timestamp] == "About cats")
    return timestamp


def conversation_of(timestamp):
    return f"slack:{CHANNEL}:{timestamp}"


@pytest.fixture
def values(client):
    """A user's history on an answer, and the value that is selected."""

    def of(timestamp, user):
        history = client.get_history(conversation_of(timestamp), "answer", rater=user)
        return [record.value for record in history.feedback], history.selected and history.selected.value

    return of


def test_each_persons_thumb_is_one_vote_on_the_recorded_answer(slack, client):
    answer = ask(slack)
    for user, emoji in [("UANN", "+1::skin-tone-3"), ("UBOB", "-1"), ("UCAI", "tada")]:
        assert slack.deliver(slack.add(answer, user, emoji)) == 200
    assert slack.deliver(slack.add(answer, "UDAN", "+1") | {"item_user": "UANN"}) == 200

    def votes():
        records = client.iter_feedback(conversation_id=conversation_of(answer), content=True)
        return sorted((one.feedback_user_id, one.value, one.model_id, one.prompt, one.completion) for one in records)

    exchange = ("gpt-5", "cats", "About cats")
    eventually(lambda: votes() == [("UANN", 1, *exchange), ("UBOB", 0, *exchange)])


def test_the_vote_follows_the_reactions_whatever_the_order_of_their_events(slack, values):
    answer = ask(slack)
    added = slack.add(answer, "UBOB", "+1")
    assert [slack.deliver(added), slack.deliver(added)] == [200, 200]
    assert values(answer, "UBOB") == ([1], 1)

    slack.deliver(slack.add(answer, "UBOB", "-1"))
    assert values(answer, "UBOB") == ([1], None)
    slack.deliver(slack.remove(answer, "UBOB", "+1"))
    assert values(answer, "UBOB") == ([1, 0], 0)

    slack.deliver(slack.remove(answer, "UBOB", "-1"))
    slack.deliver(added)
    assert values(answer, "UBOB") == ([1, 0], None)


def test_a_reaction_in_an_outage_is_stored_when_slack_sends_it_again(slack, relay, values, stored):
    relay.down = True
    answer = ask(slack)
    added = slack.add(answer, "UBOB", "-1")
    assert slack.deliver(added) == 500
    relay.down = False
    assert slack.deliver(added) == 200
    assert values(answer, "UBOB") == ([0], 0)
    assert [one.content for one in stored(conversation_of(answer), "answer")] == ["cats", "About cats"]


def test_a_reaction_in_a_deleted_conversation_is_not_asked_for_again(slack, client, stored):
    answer = ask(slack)
    stored(conversation_of(answer), "answer")
    client.delete_conversation(conversation_of(answer))
    assert slack.deliver(slack.add(answer, "UBOB", "+1")) == 200
