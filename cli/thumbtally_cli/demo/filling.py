"""Stores the generated votes and answers, once however often the server restarts."""

import logging

from thumbtally.client import Client, ThumbtallyError
from thumbtally.model.limits import BATCH
from thumbtally_cli.demo.reviews import define_types, reviews
from thumbtally_cli.demo.votes import openings, unrated_answers, votes

# Progress is kept as messages, since they are read back at once while lists of votes trail.
PROGRESS = "demo-progress"
VOTES = 1400
UNRATED_PER_VOTE = 2  # A real product has far more, which would make the demo slow to fill.

logger = logging.getLogger(__name__)


def fill(client: Client, count: int = VOTES) -> None:
    """Newest first, and votes and unrated answers in step, so that the figures make sense while it runs."""
    try:
        client.register_messages(PROGRESS, [{"id": "started", "role": "system"}])
        done = {message.id: message.created_at for message in client.iter_messages(PROGRESS)}
        rated = votes(count, until=done["started"])
        unrated = unrated_answers(UNRATED_PER_VOTE * count, until=done["started"])
        scores = reviews(rated)
        if "imported-0" not in done:  # Once only, since someone may widen a type later.
            define_types(client)
        for start in range(0, count, BATCH):
            step = f"imported-{start}"
            if step in done:
                continue
            client.import_feedback(rated[start : start + BATCH])
            answered = {vote.conversation_id for vote in rated[start : start + BATCH]}
            reviewed = [score for score in scores if score.conversation_id in answered]
            if reviewed:
                client.import_feedback(reviewed)
            silent = unrated[UNRATED_PER_VOTE * start : UNRATED_PER_VOTE * (start + BATCH)]
            messages = [*openings(), *silent]
            for first in range(0, len(messages), BATCH):
                client.register_messages(f"sample-replies-{start}", messages[first : first + BATCH])
            client.register_messages(PROGRESS, [{"id": step, "role": "system"}])
    except ThumbtallyError as error:
        logger.warning("The demo's sample votes are incomplete: %s", error)
