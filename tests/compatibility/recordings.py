"""What release 3302945 stored and answered, and how today's answers are held against it."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

RELEASED = Path(__file__).with_name("released")
KEYS = {tenant: f"sk_released_{tenant}" for tenant in ("acme", "crowded", "unrated")}
VARIES = "$varies"
"""Wraps a value that differs from run to run, such as a fresh id, or that is free to, such as an error's sentence."""


def read_text(name):
    return lzma.decompress((RELEASED / f"{name}.xz").read_bytes()).decode()


def read_json(name):
    return json.loads(read_text(f"{name}.json"))


def unpack_folder(folder):
    with closing(sqlite3.connect(folder / "thumbtally.sqlite3")) as sql:
        sql.executescript(read_text("folder.sql"))
    return folder


def losses(released, today, place="", renamed=None):
    """Where today's value fails to hold the released one. Objects may gain fields; nothing else may change.

    `renamed` collects today's text for each released text that varies.
    """
    match released, today:
        case {"$varies": before}, _:
            if type(before) is not type(today):
                yield f"{place}: {today!r} is not of the type of {before!r}"
            elif renamed is not None and isinstance(before, str):
                renamed[before] = today
        case dict(), dict():
            for name, value in released.items():
                if name in today:
                    yield from losses(value, today[name], f"{place}.{name}", renamed)
                else:
                    yield f"{place}.{name} is gone"
        case list(), list() if len(released) == len(today):
            for index, pair in enumerate(zip(released, today, strict=True)):
                yield from losses(*pair, f"{place}[{index}]", renamed)
        case list(), list():
            yield f"{place}: {len(today)} items, and there were {len(released)}"
        case _ if released != today or isinstance(released, bool) != isinstance(today, bool):
            yield f"{place}: {today!r}, and it was {released!r}"


def answer_to(request, http):
    response = http.request(request["method"], request["url"], headers=request["headers"], content=request["body"])
    return {"status": response.status_code, "body": response.json() if response.content else None}


def replay(exchanges, http, settle, renamed=None):
    """Sends the recorded requests in order, and returns what their answers have lost."""
    lost = []
    for exchange in exchanges:
        text = json.dumps(exchange["request"])
        for before, today in (renamed or {}).items():
            text = text.replace(before, today)
        request = json.loads(text)
        settle()
        place = f"{request['method']} {request['url']} {request['body']:.200} -> "
        lost += losses(exchange["answer"], answer_to(request, http), place, renamed)
    return lost
