"""One tenant that grows from 5,000 to 100,000 votes over the same 90 days and 8 models."""

import json
import operator
import os
import subprocess
import time
import tracemalloc
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from datetime import timedelta
from statistics import mean, median

import httpx

from tests.bench.budgets import Budget, flat, ratio
from tests.bench.timing import asked, ms, typical
from tests.support.samples import ROOT
from tests.support.streams import AGGREGATOR, deliver
from tests.support.tenants import MASTRA, Tenant, feedback_path, ok
from tests.support.votes import DAYS, START, register_answers, spread
from thumbtally_cli.local.server import listen, serving
from thumbtally_cli.recovery.rebuild import rebuild

NODE_FOLDER = ROOT / "tests/mastra/node"
RANGE = {"start": START.isoformat(), "end": (START + timedelta(DAYS)).isoformat(), "endExclusive": True}
QUERY = {"feedbackType": "scale", "filters": {"timestamp": RANGE}}
OLAP = {
    "breakdown": ("getFeedbackBreakdown", QUERY | {"aggregation": "avg", "groupBy": ["entityName"]}),
    "timeseries": ("getFeedbackTimeSeries", QUERY | {"aggregation": "avg", "interval": "1d"}),
    "percentiles": ("getFeedbackPercentiles", QUERY | {"percentiles": [0.5, 0.9], "interval": "1d"}),
}
BREAKDOWN = "/v1/analytics?feedbackType=scale&from=2026-01-01&to=2026-03-31&groupBy=modelId"
SERIES, ZONES = "A daily series by model", ["America/New_York", "Asia/Kolkata", "Pacific/Chatham"]
READS = {
    "Native breakdown": BREAKDOWN,
    "The same, in New York's days": BREAKDOWN + "&timeZone=America/New_York",
    **{f"{SERIES}, {zone}": f"{BREAKDOWN}&interval=1d&timeZone={zone}" for zone in ["UTC", *ZONES]},
    "Decision": BREAKDOWN.replace("?", "/decision?").replace("groupBy=modelId", "by=modelId&a=model-a&b=model-b"),
    "First page": "/v1/feedback",
    "List by trace": "/v1/feedback?traceId=trace-7",
}


@contextmanager
def _duckdb(rows):
    """Yields a function that calls a method of Mastra's store, and gives its answer and its time."""

    def call(method, argument):
        print(json.dumps([method, argument]), file=node.stdin, flush=True)
        return json.loads(node.stdout.readline())

    command = [NODE_FOLDER / "node_modules/.bin/node", NODE_FOLDER / "duckdb.js"]
    settings = os.environ | {"MASTRA_TELEMETRY_DISABLED": "1"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=settings) as node:
        for start in range(0, len(rows), 1000):
            call("batchCreateFeedback", {"feedbacks": rows[start : start + 1000]})
        yield call


def _values(answer):
    return [
        round(each["value"], 9) for each in answer.get("groups") or [p for s in answer["series"] for p in s["points"]]
    ]


def _queries(tenant, rows):
    """Each query's typical use, and DuckDB's seconds if it has the same query."""
    with _duckdb(rows) as duckdb:
        for name, (method, body) in OLAP.items():
            ours, theirs = [], []
            for _ in range(51):  # in turns, so that both sides meet the same load on the machine
                result, usage = asked(tenant, "POST", f"{MASTRA}/{name}", body, times=1)
                answer, seconds = duckdb(method, body)
                assert _values(json.loads(result["body"])) == _values(answer)
                ours.append(usage)
                theirs.append(seconds)
            yield f"Mastra's {name}", (typical(ours), median(theirs))
    rounds = [{name: asked(tenant, "GET", path, times=1)[1] for name, path in READS.items()} for _ in range(15)]
    for name in READS:
        yield name, (typical([usages[name] for usages in rounds]), None)


def _table_of_queries(few, many):
    def cells(usage, theirs):
        return [f"{usage.read_units:,g}", ms(usage.own_seconds), ms(theirs) if theirs else ""]

    head = [f"{size}: {what}" for size in ("10,000", "100,000") for what in ("read units", "own ms", "DuckDB ms")]
    yield ["Query", *head]
    for name, (usage, theirs) in many.items():
        yield [name, *cells(*few[name]), *cells(usage, theirs)]
        if theirs:
            yield ratio(f"{name} of 100,000 votes: own time, against DuckDB", usage.own_seconds / theirs, 1)
    for zone in ZONES:
        usage, in_utc = many[f"{SERIES}, {zone}"][0], many[f"{SERIES}, UTC"][0]
        yield ratio(f"{SERIES}, {zone}: own time, against UTC", usage.own_seconds / in_utc.own_seconds, 3)
        yield Budget(f"{SERIES}, {zone}: read units", usage.read_units, 100)


def _reads_during_a_rebuild(tenant):
    def read():
        return [(answer.status_code, answer.json()) for answer in map(tenant.http.get, [BREAKDOWN, "/v1/feedback"])]

    before, same = read(), []
    with ThreadPoolExecutor(1) as pool:
        rebuilding = pool.submit(rebuild, tenant.stack.services, 1)
        while not wait([rebuilding], 0.2).done:
            same += map(operator.eq, read(), before)
        rebuilding.result()
    yield Budget(f"Reads during a rebuild: of {len(same)}, answered as before", mean(same), 1, "{:.0%}", at_least=True)


def _whole_local_times(tenant, conversation):
    def seconds(method, path, body=None):
        started = time.perf_counter()
        ok(http.request(method, path, json=body))
        return time.perf_counter() - started

    headers = {"X-API-Key": tenant.key, "X-On-Behalf-Of": "alice"}
    with serving(tenant.stack.app, listen("127.0.0.1", 0)) as url:
        http = httpx.Client(base_url=url, headers=headers, trust_env=False)
        for name in ("First page", "List by trace", "Native breakdown"):
            yield name, median(seconds("GET", READS[name]) for _ in range(31))
        paths = [feedback_path(conversation, message) for message in register_answers(tenant, conversation, 31)]
        yield "A vote", median(seconds("POST", path, {"feedbackType": "thumbs", "value": 1}) for path in paths)


def _grow(tenant, rows):
    """Returns the aggregator's peak memory on the last batch of 500, the emulator's included."""
    for start in range(0, len(rows), 500):
        tenant.load(*rows[start : start + 500])
        records = tenant.stack.take(AGGREGATOR)
        if start + 500 == len(rows):
            tracemalloc.start()
        deliver(tenant.stack, AGGREGATOR, records)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def tables(stack):
    tenant, rows, peaks = Tenant(stack), [], {}
    queries, local = [], defaultdict(list)
    for size in (5_000, 10_000, 50_000, 100_000):
        more = list(spread(len(rows), size))
        rows += more
        peaks[size] = _grow(tenant, more) / 2**20
        if size in (5_000, 50_000):
            for name, seconds in _whole_local_times(tenant, f"live-{size}"):
                local[name].append(seconds)
            tenant.settle()
        else:
            tenant.pack()
            queries.append(dict(_queries(tenant, rows)))
        if size == 10_000:
            yield _reads_during_a_rebuild(tenant)
    yield _table_of_queries(*queries)
    yield [
        ["Whole local time, ms", "5,000 votes", "50,000 votes", "Ratio"],
        *([name, ms(few), ms(many), f"{many / few:.2f}"] for name, (few, many) in local.items()),
        ratio("The local server's worst slowing, from 5,000 to 50,000 votes", max(b / a for a, b in local.values()), 2),
    ]
    yield [
        ["Votes", *(f"{size:,}" for size in peaks)],
        ["Aggregator's peak allocation, MB", *(f"{peak:.1f}" for peak in peaks.values())],
        flat("the aggregator", peaks[10_000], peaks[100_000]),
    ]
