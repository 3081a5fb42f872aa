"""The whole local stack, put together from the template."""

import os
import secrets
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, ClassVar, Self

import boto3

from thumbtally import wiring
from thumbtally.counting.layouts import LAYOUT
from thumbtally_cli.failure import Failure
from thumbtally_cli.local import aws, functions, schedules
from thumbtally_cli.local.background import Background
from thumbtally_cli.local.database import Database
from thumbtally_cli.local.dynamodb import DynamoDB
from thumbtally_cli.local.gateway.application import Gateway
from thumbtally_cli.local.powertools import make_thread_safe
from thumbtally_cli.local.pump import Pump
from thumbtally_cli.local.scrubber import Scrubber
from thumbtally_cli.local.stream import Record, Stream
from thumbtally_cli.local.template import Template, read_template
from thumbtally_cli.recovery.rebuild import rebuild
from thumbtally_cli.terminal import note

LOOPBACK = "127.0.0.0/8,::1/128"
_GRACE_SECONDS = 2


class LocalStack:
    """A context manager. While it is open, it is all the AWS that this process's new clients can reach.

    Handlers find their tables through the environment, so one stack serves at a time: a stack opened
    inside another takes its place until it closes.
    """

    _open: ClassVar[list["LocalStack"]] = []

    def __init__(
        self, data: Path | None = None, parameters: Mapping[str, str] | None = None, template: Template | None = None
    ) -> None:
        self.template = template or read_template({"WebhookNetworks": LOOPBACK, **(parameters or {})})
        self.app = Gateway(self.template, self.invoke)
        self._data = data
        self._is_on_schedule = False
        self.background = Background(lambda function, event: self.invoke(function, event))

    def __enter__(self) -> Self:
        make_thread_safe()
        with ExitStack() as opened:
            self.database = Database(self._data)
            opened.callback(self.database.close)
            self._stream = Stream(self.database, self.template.mappings)
            self.dynamodb = self._open_tables(opened)
            self._pumps = {each.function: Pump(self._stream, each, self.invoke) for each in self.template.mappings}
            self._given_up = 0
            self._scrubber = Scrubber(self.database, self._pumps)
            if self._open:
                opened.enter_context(self._open[-1].paused())
                self._open[-1].background.finish(_GRACE_SECONDS)
            self._open.append(self)
            opened.callback(self._open.pop)
            opened.enter_context(aws.emulated(self.dynamodb, self._environment(), self._start))
            self._create_secrets(opened)
            wiring.get_services.cache_clear()
            opened.callback(wiring.get_services.cache_clear)
            wiring.get_services()  # now, since boto3 cannot make clients from several threads at once
            if self._data:
                self._upgrade()
            opened.callback(self.background.finish, _GRACE_SECONDS)
            for pump in self._pumps.values():
                pump.start()
                opened.callback(pump.stop)
            self._opened = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    @property
    def services(self) -> wiring.Services:
        return wiring.get_services()

    def invoke(self, function: str, event: functions.Event) -> Any:
        """Runs a function, named by its logical id, on a raw event."""
        if self._data and event.get("routeKey") == "GET /health":
            self.database.require_room()
        result = functions.invoke(self.template.functions[function], event)
        if self._data:
            self._scrubber.after(function, event, result)
        return result

    def fire(self, function: str) -> list[Any]:
        """Runs each of a function's schedules once, in this thread, and gives their results."""
        own = [schedule for schedule in self.template.schedules if schedule.function == function]
        if not own:
            raise ValueError(f"{function} has no schedule.")
        return [self.invoke(function, schedules.event_of(schedule)) for schedule in own]

    @contextmanager
    def on_schedule(self) -> Iterator[None]:
        """Only inside this block do schedules fire by themselves, so a command or a test meets none by surprise."""
        self._is_on_schedule = True
        try:
            with schedules.running(self.template.schedules, self.invoke):
                yield
        finally:
            self._is_on_schedule = False

    def settle(self, patience_seconds: float = 120) -> None:
        """Returns when every stream record is applied, with all that this causes, and no function is running."""
        deadline = time.monotonic() + patience_seconds
        busy = True
        while busy:
            if time.monotonic() > deadline:
                raise Failure(f"The stream still had records after {patience_seconds:g} s.")
            # A second quiet round, since a batch in one pump's hands can give an earlier pump more to do.
            busy = any(pump.step() for pump in [*self._pumps.values(), *self._pumps.values()])
            busy = busy or self.background.finish(1)
            given_up, self._given_up = self._given_up, sum(pump.given_up for pump in self._pumps.values())
            if self._given_up > given_up:
                raise Failure("A stream record could not be applied; the errors above say why.")

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Inside this block, records reach their functions only through `settle`, or `take` and `invoke`."""
        with ExitStack() as pauses:
            for pump in self._pumps.values():
                pauses.enter_context(pump.paused())
            yield

    def take(self, function: str) -> list[Record]:
        """Removes a function's pending records from the stream, for the caller to deliver."""
        records = self._stream.pending(self._pumps[function].mapping)
        self._stream.acknowledge(records)
        return records

    def _start(self, function: str, event: functions.Event) -> None:
        """A command that opens a folder posts to no webhook. The next server's schedule finds that work."""
        if self._is_on_schedule or not self._data:
            self.background.start(function, event)

    def _upgrade(self) -> None:
        """Count a folder again if an earlier release counted it. An interrupted upgrade starts over."""
        if not self.database.is_counted_in(LAYOUT):
            if self.services.analytics.scans.heads() or any(self.services.feedback.all_countable_items()):
                note(f"Upgrading {self._data}: its analytics are counted again, which happens once.")
                rebuild(self.services, grace_seconds=0)
            self.database.mark_counted_in(LAYOUT)

    def _open_tables(self, opened: ExitStack) -> DynamoDB:
        return DynamoDB(self.database, self.template.tables, self._stream.append)

    def _environment(self) -> dict[str, str]:
        quiet = {"POWERTOOLS_LOG_LEVEL": "WARNING", "POWERTOOLS_METRICS_DISABLED": "true"}
        declared = {name: text for each in self.template.functions.values() for name, text in each.environment.items()}
        return declared | {name: os.environ.get(name, default) for name, default in quiet.items()}

    def _create_secrets(self, opened: ExitStack) -> None:
        manager = boto3.client("secretsmanager")
        for name, secret in self.template.secrets.items():
            value = self.database.secret(name, secrets.token_hex(secret.length // 2))
            # A user token names the version that signed it, so that too must outlive a restart.
            version = self.database.secret(f"{name} version", str(uuid.uuid4()))
            manager.create_secret(Name=secret.name, SecretString=value, ClientRequestToken=version)
            opened.callback(manager.delete_secret, SecretId=secret.name, ForceDeleteWithoutRecovery=True)
