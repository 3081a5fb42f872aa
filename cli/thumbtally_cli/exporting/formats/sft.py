"""`--format sft`: rows for supervised fine-tuning with TRL. Each is a chat that ends in a liked or corrected answer."""

from collections.abc import Iterator
from typing import Any, TextIO

from thumbtally.client import Client
from thumbtally_cli.exporting.json_lines import write_json_lines
from thumbtally_cli.exporting.training_sets.training_set import TrainingSet, open_training_set


def export(client: Client, filters: dict[str, Any], out: TextIO) -> int:
    with open_training_set(client, filters, out) as training_set:
        return write_json_lines(_rows(training_set), out)


def _rows(training_set: TrainingSet) -> Iterator[dict[str, Any]]:
    for answer in training_set.answers():
        if answer.corrections:
            latest_correction = answer.corrections[-1]
            yield answer.with_tools({"messages": answer.corrected_chat(latest_correction)})
        elif answer.is_liked:
            yield answer.with_tools({"messages": answer.chat})
        else:
            training_set.leave_out(answer.why_no_majority or "disliked, with no correction")
