"""`--format dpo`: rows for TRL's DPO trainer. Each holds a prompt with a better and a worse way to go on from it.

A pair is a liked and a disliked answer to the same question, or a correction and the answer that it corrects.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple, TextIO

from thumbtally.client import Client
from thumbtally_cli.exporting.json_lines import write_json_lines
from thumbtally_cli.exporting.training_sets.rated_answer import RatedAnswer
from thumbtally_cli.exporting.training_sets.training_set import TrainingSet, open_training_set
from thumbtally_cli.exporting.training_sets.turns import Turn
from thumbtally_cli.terminal import note

_NO_COUNTERPART = "no different answer to the same prompt was judged the other way"


class _Pair(NamedTuple):
    chosen_chat: list[Turn]
    rejected_chat: list[Turn]
    answers: list[RatedAnswer]
    """The one or two rated answers from which the pair was made."""


def export(client: Client, filters: dict[str, Any], out: TextIO) -> int:
    with open_training_set(client, filters, out) as training_set:
        count = write_json_lines(_rows(training_set), out)
    if not count:
        note("A pair needs a correction, or a liked and a disliked answer to one prompt.")
    return count


def _rows(training_set: TrainingSet) -> Iterator[dict[str, Any]]:
    for answers in training_set.answers_by_question():
        paired_ids: set[str] = set()
        for pair in _pairs(answers):
            prompt_length = _shared_prompt_length(pair.chosen_chat, pair.rejected_chat)
            if not prompt_length:
                continue
            paired_ids.update(answer.message_id for answer in pair.answers)
            row = {
                "prompt": pair.chosen_chat[:prompt_length],
                "chosen": pair.chosen_chat[prompt_length:],
                "rejected": pair.rejected_chat[prompt_length:],
            }
            yield pair.answers[0].with_tools(row)
        for answer in answers:
            if answer.message_id not in paired_ids:
                training_set.leave_out(answer.why_no_majority or _NO_COUNTERPART)


def _pairs(answers: list[RatedAnswer]) -> Iterator[_Pair]:
    liked = [answer for answer in answers if answer.is_liked]
    disliked = [answer for answer in answers if answer.is_disliked]
    for better, worse in product(liked, disliked):
        yield _Pair(better.chat, worse.chat, [better, worse])
    for answer in answers:
        for correction in answer.corrections:
            yield _Pair(answer.corrected_chat(correction), answer.chat, [answer])


def _shared_prompt_length(chosen: list[Turn], rejected: list[Turn]) -> int:
    """How many turns at the start of the two chats make the pair's prompt. It is 0 if they make no pair."""
    length = _index_of_first_difference(chosen, rejected)
    if length is None:
        return 0  # The chats are equal, or one only continues the other.
    while length > 0:
        parts_result_from_call = "tool" in (chosen[length]["role"], rejected[length]["role"])
        # TRL refuses a prompt that ends in a system message.
        ends_in_system_message = chosen[length - 1]["role"] == "system"
        if not parts_result_from_call and not ends_in_system_message:
            break
        length -= 1
    if any(turn["role"] == "user" for turn in chosen[length:]):
        return 0  # The answers were given different system prompts, so they do not answer the same thing.
    return length


def _index_of_first_difference(chosen: list[Turn], rejected: list[Turn]) -> int | None:
    for index in range(min(len(chosen), len(rejected))):
        if chosen[index] != rejected[index]:
            return index
    return None
