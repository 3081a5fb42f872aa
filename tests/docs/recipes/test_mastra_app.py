import json
import subprocess

import pytest

from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

# Each line of input names a user, who asks once and rates the answer.
DRIVER = """
import { createInterface } from "node:readline";
import { mastra, rate } from "./mastra.js";
for await (const user of createInterface({ input: process.stdin })) {
  const answer = await mastra.getAgent("guide").stream("cats");
  const text = await answer.text;
  await rate(answer.traceId, user, 0);
  console.log("ANSWERED", JSON.stringify([text, answer.traceId]));
}
await mastra.shutdown();
"""


@pytest.fixture
def chat(node, project, environment):
    command = [node, "--input-type=module", "--eval", DRIVER]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=project, env=environment, **pipes) as process:

        def ask_and_rate(user):
            print(user, file=process.stdin, flush=True)
            line = next(line for line in process.stdout if line.startswith("ANSWERED"))
            text, trace_id = json.loads(line.removeprefix("ANSWERED"))
            assert text == "About cats"
            return trace_id

        yield ask_and_rate
        process.kill()


def test_feedback_is_forwarded_also_after_an_outage_and_an_erasure(chat, client, relay, erase):
    def forwarded(trace_id):
        return eventually(lambda: list(client.iter_feedback(trace_id=trace_id)))

    [record] = forwarded(chat("ann"))
    assert (record.value, record.feedback_user_id, record.entity_name) == (0, "ann", "Guide")

    relay.down = True
    chat("ann")
    eventually(lambda: relay.refused >= 3)
    relay.down = False

    erase("ann")
    later = forwarded(chat("ann"))
    eventually(lambda: list(client.iter_feedback(feedback_user_id="ann")) == later)
