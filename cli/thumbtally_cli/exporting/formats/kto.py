"""`--format kto`: rows for TRL's KTO trainer. Each holds a prompt, one answer, and whether that answer was liked."""

from typing import Any, TextIO

from thumbtally.client import Client
from thumbtally_cli.exporting.json_lines import write_json_line
from thumbtally_cli.exporting.training_sets.training_set import open_training_set
from thumbtally_cli.terminal import note


def export(client: Client, filters: dict[str, Any], out: TextIO) -> int:
    count = 0
    labels = set()
    with open_training_set(client, filters, out) as training_set:
        for answer in training_set.answers():
            if answer.why_no_majority:
                training_set.leave_out(answer.why_no_majority)
                continue
            row = {"prompt": answer.prompt, "completion": [answer.turn], "label": answer.is_liked}
            write_json_line(answer.with_tools(row), out)
            labels.add(answer.is_liked)
            count += 1
    if len(labels) == 1:
        only_label = str(labels.pop()).lower()
        note(f"Warning: every label is {only_label}, and KTO learns from liked and disliked answers.")
    return count
