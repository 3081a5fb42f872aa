import json
import subprocess
import uuid

import pytest

from tests.support.waiting import eventually
from thumbtally.client import Client
from thumbtally.model.tickets import Ticket

pytestmark = pytest.mark.slow

# Each line of input is a command, and gets one line of output that starts with DONE.
DRIVER = """
import { createInterface } from "node:readline";
import { ask, mastra } from "./mastra.js";
const commands = {
  async ask(conversationId, userId, content) {
    const sent = [];
    const asking = ask(conversationId, userId, [{ role: "user", content }], (part) => sent.push(part));
    await asking.catch(() => sent.push({ failed: true }));
    return sent;
  },
  async addFeedback(traceId, feedbackUserId) {
    const feedback = { feedbackType: "thumbs", value: 0, feedbackUserId };
    await mastra.observability.addFeedback({ traceId, correlationContext: { entityName: "Guide" }, feedback });
  },
};
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  console.log("DONE", JSON.stringify((await commands[name](...given)) ?? null));
}
"""


@pytest.fixture(scope="module")
def app(node, project, environment):
    command = [node, "--input-type=module", "--eval", DRIVER]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=project, env=environment, **pipes) as process:

        def run(*words):
            print(json.dumps(words), file=process.stdin, flush=True)
            line = next(line for line in process.stdout if line.startswith("DONE"))
            return json.loads(line.removeprefix("DONE"))

        yield run
        process.kill()


def test_an_answer_given_in_an_outage_is_rated_with_its_ticket(app, server, client, relay):
    conversation = uuid.uuid4().hex
    relay.down = True
    first, *pieces = app("ask", conversation, "ann", "cats")
    assert "".join(piece["text"] for piece in pieces) == "About cats"
    with Client(server.url, first["ticket"]) as reader:
        reader.rate(conversation, Ticket.parse_unverified(first["ticket"]).message_id, 1)
    relay.down = False

    recorded = {"conversation_id": conversation, "model_id": "gpt-5", "content": True}
    [vote] = eventually(lambda: list(client.iter_feedback(**recorded)))
    assert (vote.feedback_user_id, vote.entity_name, vote.prompt, vote.completion) == (
        "ann",
        "Guide",
        "cats",
        "About cats",
    )
    assert vote.trace_id


def test_an_answer_whose_model_fails_is_stored_as_failed(app, client):
    conversation = uuid.uuid4().hex
    assert app("ask", conversation, "ann", "refuse")[-1] == {"failed": True}

    def statuses():
        answers = client.iter_answers(entity_name="Guide")
        return [answer.status for answer in answers if answer.conversation_id == conversation]

    assert eventually(statuses) == ["failed"]


def test_feedback_is_forwarded_once_also_through_a_short_outage(app, client, relay):
    trace_id = uuid.uuid4().hex
    relay.down = True
    app("addFeedback", trace_id, "bob")
    eventually(lambda: relay.refused)
    relay.down = False
    [record] = eventually(lambda: list(client.iter_feedback(trace_id=trace_id)))
    assert (record.value, record.feedback_user_id, record.entity_name) == (0, "bob", "Guide")
