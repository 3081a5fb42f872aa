"""The packed recorder and `thumbtally/ai`, against the local stack."""

import signal
import subprocess

import pytest

from tests.typescript.node_app import environment_with

HOST = """
import { Recorder } from "thumbtally";

const recorder = new Recorder();
for (let number = 0; number < 20; number += 1) {
  const answer = recorder.answer("c1", "ann", [{ role: "user", content: "Hello" }]);
  await answer.ticket;
  answer.write(`Answer ${number}`);
  if (number < 2) answer.end();
}
"""
SERVING = 'setInterval(() => {}, 1000); console.log("ready");'


def test_answers_are_stored_measured_and_kept_through_an_outage(app, variables):
    app.run_tests("recorder.test.mjs", **variables)


def test_no_part_costs_an_answer_and_private_parts_stay_on_the_host(app, variables):
    app.run_tests("parts.test.mjs", **variables)


def test_a_stream_text_call_is_recorded_with_its_steps_however_it_ends(ai_app, variables):
    ai_app.run_tests("ai.test.mjs", **variables)
