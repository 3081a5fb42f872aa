"""`thumbtally doctor`."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import httpx
from typer import Option

from thumbtally.client import ThumbtallyError
from thumbtally.client.connection import Endpoint
from thumbtally_cli.commands.options import Key, Url, connect
from thumbtally_cli.doctor import browsers, gateway, streams, webhooks
from thumbtally_cli.doctor.trial import Finding, NotTried, Trial
from thumbtally_cli.failure import Failure
from thumbtally_cli.terminal import counted, note, one_line

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[a-z0-9.:_\[\]-]+")
_CHECKS: dict[str, Callable[[Trial], None]] = {
    "A page of another origin can load the widget": browsers.widget_loads,
    "Its preflights pass": browsers.preflights_pass,
    "It can vote with a user token, and read the answer": browsers.a_page_can_vote,
    "An unknown path is refused by the API that it belongs to": gateway.each_api_refuses_for_itself,
    "A user id outside ASCII survives in a header": gateway.a_header_keeps_its_letters,
    "A record's id with % and ? survives in a path": gateway.a_path_is_decoded_once,
    "The body of a DELETE arrives": gateway.a_delete_keeps_its_body,
    "A vote is counted": streams.a_vote_is_counted,
    "A vote is posted to a webhook": webhooks.a_vote_is_posted,
}


def doctor(
    origin: Annotated[str, Option(help="The origin of a page that shows the widget.")] = "https://chat.example.com",
    wait: Annotated[int, Option(min=0, metavar="SECONDS", help="How long the counts may trail.")] = 60,
    url: Url = None,
    key: Key = None,
) -> None:
    """Try a running API from outside, in a conversation that is then deleted, and say what fails."""
    if not _ORIGIN.fullmatch(origin):
        raise Failure(
            "--origin takes an origin such as https://chat.example.com: in lower case, with no path or slash."
        )
    with _trial(url, key, origin, wait) as trial:
        trial.client.health()
        trial.join("first")
        try:
            passed = [_passes(name, check, trial) for name, check in _CHECKS.items()]
        finally:
            cleaned = _passes(f"The conversation {trial.conversation} is deleted", streams.the_conversation_goes, trial)
    note("Not tried, since they need the AWS console: rotating TokenSecret, and the metrics of FailedBatchesAlarm.")
    failed = [*passed, cleaned].count(False)
    if failed:
        raise Failure(f"{counted(failed, 'check')} failed.")


@contextmanager
def _trial(url: str | None, key: str | None, origin: str, wait: int) -> Iterator[Trial]:
    with connect(url, key) as client:
        assert key
        with httpx.Client(**Endpoint(url, key, timeout=35, retries=0).http_options) as http:
            del http.headers["Authorization"]
            yield Trial(client, http, key.strip(), origin, wait)


def _passes(name: str, check: Callable[[Trial], None], trial: Trial) -> bool:
    try:
        check(trial)
    except NotTried as reason:
        note(f"Not tried: {name}. {one_line(str(reason))}")
        return True
    except (Finding, ThumbtallyError, httpx.HTTPError) as error:
        print(f"FAILED  {name}\n        {one_line(str(error) or type(error).__name__)}", flush=True)
        return False
    print(f"ok      {name}", flush=True)
    return True
