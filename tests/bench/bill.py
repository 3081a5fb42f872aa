"""A month's bill for chat products of three sizes and for an idle stack, from the counted use of each kind of work."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from unittest.mock import patch

from tests.bench.budgets import Budget
from tests.bench.first_screen import paths_asked
from tests.bench.prices import WORK, Use, fixed, stored, used
from tests.support.streams import AGGREGATOR, deliver
from tests.support.tenants import Tenant, feedback_path, ok
from tests.support.votes import MODELS
from thumbtally.client import Recorder
from thumbtally_cli.local.triggers.schedules import event_of

DAYS, SECONDS = 30, 30 * 86400
PRODUCTS = {"Idle": (0, 0), "Small": (30_000, 100), "Middling": (1_000_000, 1_000), "Large": (30_000_000, 5_000)}
"""The answers and the views of the dashboard in a month."""
RATED, TURNS, PROMPT_BYTES, ANSWER_BYTES = 0.03, 5, 200, 600
MONTHS_STORED = 12
CONVERSATIONS = 50
STEADY_METRICS = ("StreamKeys", "FailedStreamKeys", "NotificationDelaySeconds")
_numbers = count()


def _chat(tenant, answer_bytes=ANSWER_BYTES):
    """Each answer has a ticket, so it is stored by one request at its end. Returns their ids."""
    recorder, answers = Recorder("http://127.0.0.1", tenant.key, transport=tenant.http._transport), []
    for _ in range(CONVERSATIONS):
        conversation, user, history = f"{next(_numbers):036}", f"user-{next(_numbers)}", []
        for turn in range(TURNS):
            history.append({"role": "user", "content": f"{turn:q<{PROMPT_BYTES}}"})
            with recorder.answer(conversation, user, history, model_id=MODELS[turn % 2]) as answer:
                assert answer.ticket
                answer.write(text := f"{turn:a<{answer_bytes}}")
            assert recorder.flush()
            history.append({"role": "assistant", "content": text})
            answers.append((conversation, answer.id, user))
    recorder.close()
    return answers


def _recorded(tenant, **sizes):
    with used(tenant.stack) as use:
        answers = _chat(tenant, **sizes)
    return answers, use / len(answers)


def _voted(tenant, answers):
    holders = [tenant.with_ticket(user, conversation, message) for conversation, message, user in answers]
    with used(tenant.stack) as use:
        for holder, (conversation, message, _) in zip(holders, answers, strict=True):
            vote = {"feedbackType": "thumbs", "value": 1, "idempotencyKey": f"{next(_numbers):036}"}
            ok(holder.post(feedback_path(conversation, message), json=vote))
    return use / len(answers)


def _counted(stack, things, batch):
    """Counts the stream's records, which are of so many things, in batches of so many."""
    records = stack.take(AGGREGATOR)
    size = batch * len(records) // things
    with used(stack) as use:
        for start in range(0, len(records), size):
            deliver(stack, AGGREGATOR, records[start : start + size])
    return use / things


def _work_at(stack, batch):
    """What one answer and one vote use, when the aggregator gets them so many at a time."""
    tenant = Tenant(stack)
    tenant.register()
    ok(tenant.vote())
    stack.settle()
    before = stored(stack)
    answers, recording = _recorded(tenant)
    work = {"An answer": recording, "Counting it": _counted(stack, len(answers), batch)}
    with_answers = stored(stack)
    work |= {"A vote": _voted(tenant, answers), "Counting that": _counted(stack, len(answers), batch)}
    return work, ((with_answers - before) + (stored(stack) - with_answers) * RATED) / len(answers)


def _widget(stack):
    """For each conversation, the read of the reader's votes and the one before each vote, each with a preflight."""
    tenant = Tenant(stack)
    tenant.register()
    holder = tenant.with_ticket()

    def reading(path):
        with used(stack) as use:
            for _ in range(CONVERSATIONS):
                ok(holder.get(path))
        return use / CONVERSATIONS + Use(requests=1)

    whole = reading("/v1/conversations/c1/feedback") + reading(feedback_path()) * (RATED * TURNS)
    stack.settle()
    return whole


def _schedules(stack):
    month = Use()
    for schedule in stack.template.schedules:
        stack.invoke(schedule.function, event_of(schedule))
        with used(stack) as use:
            stack.invoke(schedule.function, event_of(schedule))
        month += use * (SECONDS / schedule.seconds)
    return month


def _looked_at(stack, votes):
    """What packing a month of votes uses, and what the dashboard's first screen then does."""
    tenant, chance, now = Tenant(stack), random.Random(1), datetime.now(UTC)
    for start in range(0, votes, 500):
        tenant.load(
            *(
                {"conversationId": f"c{number}", "messageId": "m", "feedbackUserId": f"rater-{number // 2}"}
                | {"modelId": chance.choice(MODELS[:2]), "value": int(chance.random() < 0.8), "feedbackSource": "user"}
                | {"timestamp": (now - timedelta(DAYS * number / votes)).isoformat()}
                for number in range(start, start + 500)
            )
        )
        tenant.settle()
    with patch.object(stack.services, "packer", replace(stack.services.packer, quiet=0)), used(stack) as packing:
        stack.fire("PackerFunction")
    paths = paths_asked(tenant)
    with used(stack) as viewing:
        for path in paths:
            assert tenant.http.get(path).is_success, path
    return packing, viewing


def _month(stack):
    small, large = 1000, 10_000
    schedules, widget = _schedules(stack), _widget(stack)
    (_, few), (packing, many) = _looked_at(stack, small), _looked_at(stack, large)
    [window] = (each.window_seconds for each in stack.template.mappings if each.function == AGGREGATOR)
    columns = []
    for answers, views in PRODUCTS.values():
        # A batch is the answer that opens the window, and those that arrive while it is open.
        work, kept = _work_at(stack, round(1 + answers / SECONDS * window))
        votes = answers * RATED
        view = few + (many - few) * ((votes - small) / (large - small))
        # A vote joins a batch of answers if one is open, and otherwise has its own. It is priced as if it never did.
        alone = _work_at(stack, 1)[0]["Counting that"] if answers else Use()
        columns.append(
            {
                "Answers with their prompts": work["An answer"] * answers,
                "Counting answers": work["Counting it"] * answers,
                "The widget's reads": widget * (answers / TURNS),
                "Votes": work["A vote"] * votes,
                "Counting and packing votes": (alone + packing / large) * votes,
                "The dashboard": view * views,
                "Schedules": schedules,
                f"Storage and backups, {MONTHS_STORED} months in": kept * (answers * MONTHS_STORED),
                "Alarms, metrics and secrets": fixed(len(STEADY_METRICS)),
            }
        )
    yield ["A month", *PRODUCTS]
    yield ["Answers", *(f"{answers:,}" for answers, _ in PRODUCTS.values())]
    yield ["Views of the dashboard", *(f"{views:,}" for _, views in PRODUCTS.values())]
    for line in columns[0]:
        yield [line, *(f"${column[line].dollars():,.2f}" for column in columns)]
    yield ["**In all**", *(f"**${sum(column.values(), Use()).dollars():,.2f}**" for column in columns)]


def _millions(stack):
    def row(name, use):
        amounts = (f"{use[each]:.1f}" for each in ("requests", "calls", "read units", "write units"))
        return [name, *amounts, f"${1e6 * use.dollars(*WORK):.2f}", f"${1e6 * use.dollars():.2f}"]

    (busy, _), (quiet, _) = _work_at(stack, 250), _work_at(stack, 1)
    _, longer = _recorded(Tenant(stack), answer_bytes=1000)
    yield ["Each", "Requests", "DynamoDB calls", "Read units", "Write units", "A million", "With logs and traffic"]
    yield row("An answer with its prompt", busy["An answer"])
    yield row("The same, with an answer of 1,000 bytes", longer)
    yield row("Counting an answer alone", quiet["Counting it"])
    yield row("Counting an answer in a batch of 250", busy["Counting it"])
    yield row("A vote", busy["A vote"])
    yield row("Counting a vote alone", quiet["Counting that"])
    yield row("Counting a vote in a batch of 250", busy["Counting that"])
    for name, work, limit in [("in full batches", busy, 12), ("one at a time", quiet, 15)]:
        whole = work["An answer"] + work["Counting it"] + (work["A vote"] + work["Counting that"]) * RATED
        yield row(f"**An answer, 3% rated, all counted {name}**", whole)
        yield Budget(f"A million answers, 3% rated, counted {name}", 1e6 * whole.dollars(*WORK), limit, "${:.2f}")
    yield Budget("Requests for an answer", round(busy["An answer"]["requests"], 6), 1)


def tables(stack):
    return _month(stack), _millions(stack)
